#pragma once

#include <span>

#include "core/plan.hpp"

namespace pipefit {

/// Throws InputError if no string of the pipes not rejected could be cut as the options ask.
void check_stalk_options(const PlanOptions& options, const Lot& lot, std::span<const Pipe> rejected = {});

/// Sets plan.stalks from plan.options: `stalks` consecutive stalks, or the fewest within `stalk_length_m`,
/// with the longest as short as possible. Throws InputError if the string cannot be cut so.
void cut_stalks(Plan& plan, const Lot& lot);

}  // namespace pipefit
