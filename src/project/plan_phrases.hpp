#pragma once

// What a plan claims, in the same words on the command line, in the window and on the sheet.

#include "project/changes.hpp"
#include "project/weld_figures.hpp"

namespace pipefit {

/// What is proved, and of which welds.
std::string bound_verdict(const Plan& plan);
/// The errors that are allowed for, and the worst weld with them; empty if there are none.
std::string error_verdict(const Plan& plan);
std::string miss_verdict(const Misses& misses);
/// The rules for seams, pins, reach and turns that the plan keeps; empty if there are none.
std::string rules_verdict(const Plan& plan);
/// Such as "1-40, 51-60", in running numbers; empty if no weld is made.
std::string made_ranges(const Plan& plan);
/// By how much the string is shorter than it is to be; empty if it is not.
std::string shortness_verdict(const Plan& plan);
/// Such as "revision B of 2026-03-14, edited since"; empty if none has been issued.
std::string revision_phrase(const Project& project);
/// Such as "3 welds changed, 1 pipe moved to another stalk".
std::string changes_phrase(const Changes& changes);
/// How an input's scans were read.
std::string direction_of(const Input& input);
/// The welds that await a scan, and those that are tight or measure over their limits.
std::vector<std::string> line_verdicts(const Project& project);
/// The worst outside hi-lo and stress concentration; empty if no weld has them.
std::string wall_verdict(std::span<const WeldFigures> welds);
/// What the counterbores come to; empty if there are none.
std::string machining_verdict(const Project& project);
/// Such as "0.412 mm" for one of the weld's figures, but "awaits a scan" if that figure is of a void scan.
std::string step_phrase(const Weld& weld, float step_mm, int decimals = 3);
/// Such as "35° left", for someone who faces the string's free end.
std::string seam_place(double roll_deg);

/// Such as "spare", "rejected", "made" or "in weld 47".
std::string whereabouts(const Plan& plan, End end);

}  // namespace pipefit
