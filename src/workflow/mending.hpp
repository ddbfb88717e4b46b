#pragma once

// Pipes out of the string and back. Each function needs a plan, and throws as apply() does.

#include "workflow/change.hpp"

namespace pipefit {

void check_mend(const Project& project, const MendString& mend);

/// Also pays what is owed. With nothing asked and nothing owed, it does nothing.
void mend_string(Applied& so_far, const MendString& mend, Pairs& pairs, const std::stop_token& stop);

/// Adds the event for a pipe that has just been put on hold.
void note_hold(Project& project, Pipe pipe, const std::string& why);

/// A held or rejected pipe becomes a spare.
void restore(Project& project, Pipe pipe, const std::string& why);

}  // namespace pipefit
