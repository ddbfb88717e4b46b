#pragma once

// A report in the same words on the command line, in the window and on the sheet. A sentence is empty where
// there is nothing to say.

#include <functional>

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

/// Something that a job waits for.
struct Due {
  std::string_view what;  ///< Such as "scan".
  std::string detail;
};

/// The most pressing first.
std::vector<Due> what_is_due(const Report& report);

/// The tags of the welds for which something `holds`, such as "3, 7A and 2 more".
std::string tags_of(std::span<const WeldRow> welds, const std::function<bool(const WeldRow&)>& holds,
                    std::size_t most);
/// Such as "1-40, 47A-60": runs along the string, by their tags.
std::string weld_ranges(const String& string, const std::vector<bool>& is_named);
std::string made_ranges(const Report& report);
/// Such as "3 welds changed, 1 pipe moved to another stalk".
std::string changes_phrase(const Changes& changes);
/// Such as "P0001 S to P0007 N at 12.5°", or "..., no mark" without an angle.
std::string joint_phrase(const Lot& lot, End fixed, End loose, std::optional<double> mark_deg);
/// With as many more decimals as it takes for a failing weld to read as over the limit.
std::string hilo_text(float hilo_mm, float limit_mm, int decimals = 2);
/// Such as "0.412 mm" for the figure that decides a weld's result, or "awaits a scan".
std::string step_phrase(const WeldRow& row, int decimals = 3);
/// Such as "tape 412 mm, limit 0.5 mm, window −4.0° +6.0°".
std::string figures_phrase(const PrintedFigures& figures, double mark_deg);
/// What a weld was, and what it is: its joint, or its figures if only they differ.
std::array<std::string, 2> change_phrases(const Report& report, const Changes::OfWeld& change);
/// Such as "the 0.5 mm limit" or "their limits".
std::string limits_phrase(const Report& report);
/// Such as "414.8 m", or "414.8 m nominal" if a pipe of the string has not been measured.
std::string length_phrase(const Report& report, double metres);

/// Such as "35° left", for someone who faces the string's free end.
std::string seam_place(double roll_deg);

struct Whereabouts {
  enum class Kind { spare, set_aside, in_string };

  Kind kind = Kind::in_string;
  std::string text;  ///< Such as "spare", "rejected", "made" or "weld 47".
};

Whereabouts whereabouts(const Report& report, End end);

}  // namespace pipefit
