#pragma once

#include <string>
#include <vector>

#include "project/project.hpp"

namespace pipefit {

/// Makes Project::lot() show the plan's cuts.
void apply_cuts(Project& project);

/// Tells a new string which of its ends were machined under an earlier one.
void keep_done_cuts(String& string, const String& before);

/// The string's ends that are under the minimum wall as they are, on pipes that are not welded yet, in a
/// sentence; empty if there are none.
std::string thin_wall_phrase(const Project& project);

/// How the list differs from that of another string, in a sentence; empty if it does not.
std::string list_change_phrase(const Project& project, const String& before);

}  // namespace pipefit
