#pragma once

#include "core/plan.hpp"

namespace pipefit {

/// The first of the rules for seams, pins, reach and turns that the plan's welds break, as an error that
/// names it. The plan may stop short: pins beyond its end are not looked at.
std::optional<InputError> find_broken_rule(const Plan& plan, const Lot& lot);

}  // namespace pipefit
