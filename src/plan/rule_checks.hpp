#pragma once

// Each function throws InputError, naming the options. None needs the pairs.

#include "core/rules.hpp"

namespace pipefit {

/// Whether the options combine, and suit the lot.
void check_options(const PlanOptions& options, const Lot& lot);

/// Whether the rack can be sorted under the rules: check_options(), and what the yard adds to that.
void check_sort(const Rules& rules);

/// The part of that which a mend needs too: enough pipes, and pins that can hold.
void check_rules(const Rules& rules);

/// Whether counterbores can be planned on the lot.
void check_walls_are_measured(const Lot& lot);

/// Whether a limit on the wall can be checked on every usable pipe.
void check_outsides(const Rules& rules);

}  // namespace pipefit
