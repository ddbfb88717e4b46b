#pragma once

// Changes to a plan whose marks may be painted already. Each function throws InputError and Cancelled.

#include <span>
#include <stop_token>

#include "core/pair_source.hpp"
#include "core/plan.hpp"

namespace pipefit {

/// Which welds are made once the run from the first is `welded` long. Those made ahead of it stay so.
std::vector<bool> made_up_to(const Plan& plan, std::uint32_t welded);

/// Gives the plan a bound on the welds still to be made, no lower than the one that it has.
void bound_remainder(Plan& plan, const Lot& lot, PairSource& pairs, const std::stop_token& stop = {});

/// Plans afresh, under `options`, all but the made welds and the pipes set aside. options.keep counts the
/// welded pipes too. A ring is refused once welds are made.
/// Below a `budget_share` of 1 the result is only a quick estimate.
Plan plan_remainder(const Lot& lot, PairSource& pairs, const Plan& plan, const PlanOptions& options,
                    const std::stop_token& stop = {}, double budget_share = 1);

}  // namespace pipefit
