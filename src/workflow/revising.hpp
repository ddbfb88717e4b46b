#pragma once

// A string whose marks may be painted, under other rules or other facts than it was planned for.

#include "workflow/edit.hpp"

namespace pipefit {

/// Whether only a sort can take a plan from the first options to the second.
bool only_a_sort_gives(const PlanOptions& was, const PlanOptions& now);

/// Judges the same string. It puts right what another mark or another cut will, and leaves a mend pending for
/// the rest. Throws InputError for rules that cannot hold.
void follow_rules(Edit& edit);

/// Logs each rule that differs from those before the edit, once a revision has been issued.
void log_new_rules(Edit& edit);

}  // namespace pipefit
