#pragma once

#include "plan/search/stock.hpp"

namespace pipefit::planning {

/// No string of `count` pipes of the stock has fewer welds over `limit`, whatever the unknown welds are.
///
/// A string with f such welds is f + 1 paths of passing welds. Each group of pipes that passing welds connect
/// needs a path, and one for every two of its ends that a greatest matching leaves over.
std::uint32_t fewest_failing(const Stock& stock, std::uint32_t count, float limit);

}  // namespace pipefit::planning
