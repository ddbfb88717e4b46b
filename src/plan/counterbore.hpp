#pragma once

#include "plan/planner.hpp"
#include "plan/search/stock.hpp"

namespace pipefit {

namespace planning {

/// Orders the stock for the fewest failing welds, then the fewest cut ends, then little metal, from a `start`
/// of the right length.
Solution order_with_cuts(const Rules& rules, Stock& stock, const Order& start);

}  // namespace planning

/// Gives each of these welds, which fail, the least cuts that make it pass, if the wall allows any. The lot
/// is as it was scanned. The cuts that the welds have already only get deeper.
void cut_to_pass(String& string, const Lot& lot, const PlanOptions& options,
                 std::span<const std::size_t> welds);

}  // namespace pipefit
