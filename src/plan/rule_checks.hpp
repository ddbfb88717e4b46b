#pragma once

#include "core/plan.hpp"

namespace pipefit {

/// Throws InputError, naming the options, if the yard's rules contradict one another, the lot, or the plan's
/// made welds and rejected pipes. `pipes` is the length of the whole string.
void check_rules(const Plan& plan, const Lot& lot, std::uint32_t pipes);

/// Throws InputError if a limit on the wall cannot be checked on some pipe that is not set aside.
void check_outsides(const Plan& plan, const Lot& lot);

}  // namespace pipefit
