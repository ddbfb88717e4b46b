#pragma once

// Every change to a project, for the command line and the window alike. Nothing here prints or starts a
// thread.

#include "report/report.hpp"
#include "workflow/edit.hpp"
#include "workflow/pairs.hpp"

namespace pipefit {

/// Makes the change, runs the solvers that it leaves pending, and takes the result through the gate. The
/// change may be empty. Throws InputError, NoPlan, what the matcher throws, and Cancelled.
Edit apply(Edit edit, const Change& change, Pairs& pairs, const std::stop_token& stop = {});

/// The same, but what new scans and tallies have left pending waits for a later apply().
Edit apply_fact(Edit edit, const Change& change, Pairs& pairs, const std::stop_token& stop = {});

/// From one to five ways to mend the string after the change, the best first. Throws as apply() does.
std::vector<Choice> choices_for(Edit edit, const Change& change, Pairs& pairs,
                                const std::stop_token& stop = {});

}  // namespace pipefit
