#pragma once

#include <numbers>
#include <string>

#include "core/wall.hpp"
#include "project/project.hpp"

namespace pipefit {

enum class Result { pass, fail, awaiting };

inline constexpr std::array<std::string_view, 3> result_names{"pass", "fail", "awaiting"};

/// A weld at its mark. Angles run from the fixed end's datum, counter-clockwise for someone standing in front
/// of that end.
struct MarkFigures {
  float hilo_mm = 0;
  float judged_mm = 0;  ///< With the errors that are allowed for.
  double mark_deg = 0;
  double rotation_deg = 0;
  double worst_at_deg = 0;
  std::optional<RotationWindow> window;
  std::optional<WallFigures> wall;  ///< If both ends have an outside.
  bool keeps_wall = true;
  bool keeps_seams = true;
  bool window_ignores_seams = false;   ///< It is an OldMark's, and reaches marks that break a seam rule.
  std::optional<double> seam_gap_deg;  ///< Under a rule for seams.
  std::optional<double> seam_deg;      ///< Under seam_within: the roll of the loose pipe's seam.
};

/// All that any paper or panel says of one weld.
struct WeldRow {
  End fixed;
  End loose;
  Cuts cuts;
  Tag tag;
  std::uint32_t number = 0;  ///< From 1; 0 for a weld that is set aside with its section.
  std::uint32_t stalk = 0;   ///< From 1; that of the fixed pipe.
  bool tie_in = false;       ///< It joins its stalk to the next.
  bool closes = false;       ///< Its loose end is the end item.
  bool made = false;
  bool changed = false;  ///< It differs from what the crew holds.
  bool by_hand = false;
  std::optional<SetAside> set_aside;
  std::optional<std::uint32_t> zone;  ///< Among the plan's options.
  float limit_mm = 0;                 ///< A made weld keeps the one that it was made under.
  double at_m = 0;                    ///< Along the string.
  std::optional<Tape> tape;
  std::optional<MarkFigures> mark;       ///< None while an end awaits a scan.
  std::vector<const Reading*> readings;  ///< They belong to the report's project, as the revision does.
  std::optional<float> measured_mm;      ///< The greatest of those.
  /// The one to which it was made, or else the last if that has it as it is; null if there is none.
  const Revision* revision = nullptr;

  /// The one verdict on a weld.
  Result result() const;
  bool passes() const { return result() == Result::pass; }
  bool fails() const { return result() == Result::fail; }
  /// It was made on a counterbore that neither a scan nor a gauge has seen.
  bool awaits_gauge() const { return made && cut_ends(cuts) > 0 && !measured_mm; }
  bool measures_over() const { return measured_mm && !pipefit::passes(*measured_mm, limit_mm); }
  /// The judged hi-lo, or a reading that is over the limit if that is greater; 0 without a mark.
  float decisive_mm() const;
  double share() const { return double{decisive_mm()} / std::max(limit_mm, 1e-6F); }
  bool is_tight() const { return passes() && mark->window && mark->window->is_tight(); }

  std::optional<double> printed_deg() const { return mark ? std::optional(mark->mark_deg) : std::nullopt; }
  /// The loose pipe goes in end for end: South first.
  bool turn() const { return loose.side() == Side::south && !closes; }
  End end(std::size_t side) const { return side == 0 ? fixed : loose; }
  bool awaits_machining() const { return !made && cut_ends(cuts) > 0; }

  PrintedFigures figures() const { return {limit_mm, tape, mark ? mark->window : std::nullopt}; }

  /// Such as "gauged" or "not made".
  std::string_view state() const;
  /// Where the loose datum really landed, as the last reading that says so has it.
  std::optional<double> landed_deg() const;
  /// That of the last reading that has one.
  std::string date() const;
  std::string welders() const;
};

/// Nothing if an end awaits a scan. The seam's roll depends on the whole string, and is left out.
std::optional<MarkFigures> measure_mark(const Project& project, const Weld& weld, float limit_mm);

}  // namespace pipefit
