#pragma once

// Welds, figures and changes, in the same words wherever they are given.

#include <functional>

#include "report/report.hpp"

namespace pipefit {

/// The tags of the welds for which something `holds`, such as "3, 7A and 2 more".
std::string tags_of(std::span<const WeldRow> welds, const std::function<bool(const WeldRow&)>& holds,
                    std::size_t most);
/// Such as "1-40, 47A-60": runs along the string, by their tags.
std::string weld_ranges(const String& string, const std::vector<bool>& is_named);
std::string made_ranges(const Report& report);
/// Such as "3 welds changed, 1 pipe moved to another stalk".
std::string changes_phrase(const Changes& changes);
/// Such as "664 mm"; or "12.0°" where there is no tape.
std::string mark_phrase(const std::optional<Tape>& tape, double degrees);
/// With as many more decimals as it takes for a failing weld to read as over the limit.
std::string hilo_text(float hilo_mm, float limit_mm, int decimals = 2);
/// Such as "0.412 mm" for the figure that decides a weld's result, or "awaits a scan".
std::string step_phrase(const WeldRow& row, int decimals = 3);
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
