#pragma once

// What follows for a plan from the facts beside it. Each function needs a plan.

#include "project/project.hpp"

namespace pipefit {

/// Sets which welds are changed, which await a scan, and which are made because they have readings. Call it
/// after any change to a project, and after undo. Throws InputError if the plan lacks a weld that has
/// readings.
void settle(Project& project);

/// Gives every weld of a new string its tag: that of the same two ends in the baseline or in the `previous`
/// plan, else that of a weld which it replaces, else the one before with a letter.
void inherit_tags(Project& project, const Issued& previous);

/// Makes the tags the running numbers again, for a plan that no crew holds.
void renumber(Plan& plan);

/// For a first plan, or one of format 1: numbers the welds, and takes those that are not flagged as the
/// baseline.
void start_tags(Plan& plan);

}  // namespace pipefit
