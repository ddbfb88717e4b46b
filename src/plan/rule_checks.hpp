#pragma once

// Each function throws InputError, naming the options. None needs the pairs.

#include "core/rules.hpp"

namespace pipefit {

/// Whether the options combine, and suit the lot.
void check_options(const PlanOptions& options, const Lot& lot);

/// Whether the rack can be sorted under the rules: check_options(), and what the yard adds to that.
void check_sort(const Rules& rules);

/// Whether a limit on the wall can be checked on every usable pipe.
void check_outsides(const Rules& rules);

}  // namespace pipefit
