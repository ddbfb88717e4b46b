#pragma once

// Between a plan and the search: the part of a plan that is still to be made, as a stock and an order.

#include "core/plan.hpp"
#include "plan/yard/problem.hpp"

namespace pipefit::planning {

/// The pipes that are neither in the run of made welds nor set aside, under the plan's options.
Stock remaining_stock(const Lot& lot, PairSource& pairs, const Plan& plan, Effort& effort,
                      std::size_t at_hand = PairSource::partners_at_hand);

/// The plan's string after its made welds.
Order remaining_order(const Stock& stock, const Plan& plan);

/// Replaces the plan's welds after the made ones, and sets its spares and stalks.
void set_remaining_order(Plan& plan, const Lot& lot, PairSource& pairs, const Stock& stock,
                         const Order& order);

/// The pipes that the string leaves over.
void set_spares(Plan& plan, const Lot& lot);

/// Sets the plan's lower bound and limiting ends, for a remainder of `pipes` pipes.
void set_bound(Plan& plan, const Stock& stock, std::uint32_t pipes, float bound);

/// Whether the options need more than the least worst weld of a stock.
inline bool needs_yard_search(const PlanOptions& options) {
  return options.has_place_rule() || (options.max_turns && options.method != Method::best) ||
         (options.goal == PlanGoal::passing && options.method == Method::best && !options.only_passing &&
          !options.counterbore);
}

/// Takes a string that a yard search has found.
void set_candidate(Plan& plan, const Lot& lot, const Problem& problem, const Candidate& candidate);
/// Under a seam sector, turns the welds that follow the plan's run of made ones to the candidate's rolls.
void set_marks(std::span<Weld> welds, const Plan& plan, const Lot& lot, const Problem& problem,
               const Candidate& candidate);

/// Throws NoPlan if there is none.
Candidate need_candidate(std::optional<Candidate> candidate);

/// Orders the remaining stock by the plan's options, which must have been checked. Below a `budget_share` of
/// 1 the result is a quick estimate, which starts from the plan's own string and has no bound.
void order_stock(Plan& plan, const Lot& lot, PairSource& pairs, const std::stop_token& stop,
                 double budget_share = 1);

}  // namespace pipefit::planning
