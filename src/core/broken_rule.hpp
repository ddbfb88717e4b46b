#pragma once

#include "core/plan.hpp"

namespace pipefit {

/// The first of the rules for seams, pins, reach and turns that the plan's welds break, as an error that
/// names it. The plan may stop short: pins beyond its end are not looked at.
std::optional<InputError> find_broken_rule(const Plan& plan, const Lot& lot);

/// The same for the limits on the wall, which bind only the welds still to be made: a new scan may show that
/// a made one breaks them.
std::optional<InputError> find_broken_wall(const Plan& plan, const Lot& lot);

/// Throws InputError, naming the option, if no end has an outside.
void need_outside(const Lot& lot, std::string_view option);

}  // namespace pipefit
