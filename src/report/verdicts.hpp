#pragma once

// A report in the same sentences on the command line, in the window and on the sheet. A sentence is empty
// where there is nothing to say.

#include "report/report.hpp"

namespace pipefit {

inline constexpr std::string_view scan_again_advice =
    "Scan each end again after machining, and give the scan to the project: the marks rest on the cut as "
    "planned.";

/// What is proved, and of which welds.
std::string bound_verdict(const Report& report);
/// The ends that bound the worst weld, if that is the goal.
std::string limiting_verdict(const Report& report);
/// The errors that are allowed for, and the worst weld with them.
std::string error_verdict(const Report& report);
std::string miss_verdict(const Report& report);
/// The yard's rules that the plan keeps.
std::string rules_verdict(const Report& report);
/// Those that it breaks.
std::string breach_verdict(const Report& report);
/// By how much the string is shorter than it is to be.
std::string shortness_verdict(const Report& report);
/// Made welds, stalks, spares and rejects.
std::string stock_verdict(const Report& report);
/// The worst outside hi-lo and stress concentration.
std::string wall_verdict(const Report& report);
/// What the counterbores come to.
std::string machining_verdict(const Report& report);
/// Broken rules, the welds that await a scan, and those that are tight or measure over their limits.
std::vector<std::string> line_verdicts(const Report& report);

/// A figure, and the verdict behind it.
struct Brief {
  std::string figure, verdict;
};

/// Stock, counterbores, errors and misses, each in a few words.
std::vector<Brief> briefs_of(const Report& report);

}  // namespace pipefit
