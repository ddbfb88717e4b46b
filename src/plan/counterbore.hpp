#pragma once

#include "plan/planner.hpp"
#include "plan/search/stock.hpp"

namespace pipefit {

namespace planning {

struct CutOrder {
  Order order;
  Bound bound;  ///< Its cuts are of the strings that fail no more welds than this one.
  std::uint32_t failing = 0;
};

/// Orders the stock for the fewest failing welds, then the fewest cut ends, then little metal, from a `start`
/// of the right length. It takes the greatest limit for every weld, and no rule that depends on the place.
CutOrder order_with_cuts(const Rules& rules, Stock& stock, const Order& start);

}  // namespace planning

/// Gives each of these welds, which fail, the least cuts that make it pass, if the wall allows any. The
/// rules' lot is as it was scanned. The cuts that the welds have already only get deeper.
void cut_to_pass(String& string, const Rules& rules, std::span<const std::size_t> welds);

/// The same for all the welds of a new string that are not made.
void cut_failing_welds(String& string, const Rules& rules);

}  // namespace pipefit
