#pragma once

// What a plan claims, in the same words on the command line, in the window and on the sheet.

#include "project/weld_figures.hpp"

namespace pipefit {

/// What is proved, and of which welds.
std::string bound_verdict(const Plan& plan);
/// The errors that are allowed for, and the worst weld with them; empty if there are none.
std::string error_verdict(const Plan& plan);
std::string miss_verdict(const Misses& misses);
/// The rules for seams, pins, reach and turns that the plan keeps; empty if there are none.
std::string rules_verdict(const Plan& plan);
/// Such as "35° left", for someone who faces the string's free end.
std::string seam_place(double roll_deg);

}  // namespace pipefit
