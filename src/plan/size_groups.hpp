#pragma once

#include "core/pair_rule.hpp"
#include "plan/search/stock.hpp"

namespace pipefit::planning {

/// Where the ends fall into sizes that are far apart, and a string of `count` pipes must cross from one to
/// another, its worst weld is at least the best across. Finds that weld and makes it known. Otherwise 0.
float bound_by_sizes(Stock& stock, const Lot& lot, const PairRule& rule, std::uint32_t count);

}  // namespace pipefit::planning
