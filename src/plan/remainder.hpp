#pragma once

// Between a plan and the search: the part of a plan that is still to be made, as a stock and an order.

#include "core/plan.hpp"
#include "plan/stock.hpp"

namespace pipefit::planning {

/// The pipes that are neither welded nor rejected, under the plan's options.
Stock remaining_stock(const Lot& lot, PairSource& pairs, const Plan& plan, Effort& effort);

/// The plan's string after its made welds. A rejected pipe stands as no_node.
Order remaining_order(const Stock& stock, const Plan& plan);

/// Replaces the plan's welds after the made ones, and sets its spares and stalks.
void set_remaining_order(Plan& plan, const Lot& lot, PairSource& pairs, const Stock& stock,
                         const Order& order);

/// Sets the plan's lower bound and limiting ends, for a remainder of `pipes` pipes.
void set_bound(Plan& plan, const Stock& stock, std::uint32_t pipes, float bound);

/// Orders the remaining stock by the plan's options, which must have been checked.
void order_stock(Plan& plan, const Lot& lot, PairSource& pairs, const std::stop_token& stop);

}  // namespace pipefit::planning
