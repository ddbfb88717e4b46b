#pragma once

#include "plan/search/stock.hpp"

namespace pipefit::planning {

/// Mends a string whose rejected pipes stand as no_node. Each gap takes spares that fit within `allowed`,
/// or else closes. If a weld is then over, as few welds change as can be found; they pass `allowed` only if
/// no way within it is found. The result has at least `least` pipes.
Order mend(Stock& stock, const Order& gapped, float allowed, std::uint32_t least);

}  // namespace pipefit::planning
