#pragma once

#include "plan/planner.hpp"
#include "plan/search/stock.hpp"

namespace pipefit {

namespace planning {

/// Orders the stock for the fewest failing welds, then the fewest cut ends, then little metal, from a `start`
/// of the right length.
Solution order_with_cuts(const Rules& rules, Stock& stock, const Order& start);

}  // namespace planning

/// Gives each of these welds, which fail, the least cuts that make it pass, if the wall allows any. The
/// rules' lot has the cuts that are planned already, and those only get deeper.
void cut_to_pass(String& string, const Rules& rules, std::span<const std::size_t> welds);

}  // namespace pipefit
