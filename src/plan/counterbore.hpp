#pragma once

#include "core/plan.hpp"
#include "plan/search/stock.hpp"

namespace pipefit {

namespace planning {

/// Orders the stock of a plan's remainder for the fewest failing welds, then the fewest cut ends, then little
/// metal, from a `start` of the right length. Sets the welds with their cuts, as measured on the cut ends,
/// and the bounds.
void order_with_cuts(Plan& plan, const Lot& lot, Stock& stock, const Order& start);

}  // namespace planning

/// Gives each of these welds, which fail, the least cuts that make it pass, if the wall allows any. The lot
/// has the cuts that are planned already, and those only get deeper.
void cut_to_pass(Plan& plan, const Lot& lot, std::span<const std::size_t> welds);

}  // namespace pipefit
