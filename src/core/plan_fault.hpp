#pragma once

#include <optional>
#include <string>

#include "core/lot.hpp"
#include "core/plan.hpp"

namespace pipefit {

/// What is wrong with `plan` as a plan of `lot`, or nothing if it fits.
std::optional<std::string> find_plan_fault(const Plan& plan, const Lot& lot);

/// Whether every weld that was made `before` is made in `plan` too, at its mark.
bool keeps_made_welds(const Plan& plan, const Plan& before);

}  // namespace pipefit
