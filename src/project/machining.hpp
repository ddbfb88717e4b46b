#pragma once

#include <string>
#include <vector>

#include "project/project.hpp"

namespace pipefit {

/// One line of the machinist's list.
struct Counterbore : CutFigures {
  End end;
  std::uint32_t weld = 0;   ///< Its index.
  std::string_view caveat;  ///< Why it is not to be cut now; empty if it is.
};

/// The cuts that no scan shows yet, along the string. Needs a plan.
std::vector<Counterbore> counterbores_of(const Project& project);

inline constexpr std::string_view scan_again_advice =
    "Scan each end again after machining, and give the scan to the project: the marks rest on the cut as "
    "planned.";

/// Makes Project::lot() show the plan's cuts, and measures the welds that have any.
void apply_cuts(Project& project);

/// Tells a new plan which of its ends were machined under an earlier one.
void keep_done_cuts(Plan& plan, const Plan& before);

/// The string's ends that are under the minimum wall as they are, in a sentence; empty if there are none.
std::string thin_wall_phrase(const Project& project);

/// How the list differs from that of another plan, in a sentence; empty if it does not.
std::string list_change_phrase(const Project& project, const Plan& before);

}  // namespace pipefit
