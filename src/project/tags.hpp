#pragma once

// A weld's tag stays with it from one string to the next. Each function needs a plan.

#include "project/project.hpp"

namespace pipefit {

/// Gives every weld of a new string that is not made its tag: that of the same two ends on the crew's papers
/// or in the `previous` string, else that of a weld which it replaces, else the one before with a letter.
void inherit_tags(Project& project, const Issued& previous);

/// Makes the tags the running numbers again, for a string that no crew holds.
void renumber(Project& project);

/// For a first plan: numbers the welds, and counts changes from them.
void start_tags(Project& project);

}  // namespace pipefit
