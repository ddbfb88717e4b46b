#pragma once

#include <optional>
#include <vector>

#include "core/wall.hpp"
#include "project/project.hpp"

namespace pipefit {

/// What the crew is told about one weld, the same in every format. Angles and tape distances run from the
/// fixed end's datum, counter-clockwise for someone standing in front of that end.
struct WeldFigures {
  Weld weld;
  std::uint32_t number = 0;  ///< From 1.
  std::uint32_t stalk = 0;   ///< From 1; that of the fixed pipe.
  bool tie_in = false;       ///< It joins its stalk to the next.
  bool made = false;
  bool passes = false;
  bool turn = false;  ///< The loose pipe goes in end for end: South first.
  double mark_deg = 0;
  double rotation_deg = 0;
  double worst_at_deg = 0;
  double tape_diameter_mm = 0;
  std::optional<RotationWindow> window;
  float limit_mm = 0;
  std::string zone;                    ///< Its title; empty outside any.
  std::optional<double> seam_gap_deg;  ///< These two come with the rules that ask for them.
  std::optional<double> seam_deg;      ///< The roll of the loose pipe's seam.

  std::string tag;
  std::optional<float> measured_mm;  ///< Its greatest reading.
  std::optional<WallFigures> wall;   ///< If both ends have an outside.
  bool keeps_wall = true;            ///< Only a made weld can break the limits on it.

  bool is_tight() const { return passes && window && window->is_tight(); }
  bool awaits_machining() const { return !made && weld.cut_ends() > 0; }
  bool measures_over() const { return measured_mm && !pipefit::passes(*measured_mm, limit_mm); }
  /// For the log.
  std::string_view state() const {
    if (measured_mm) return measures_over() ? "FAIL" : "pass";
    return made ? "not gauged" : weld.awaiting_scan ? "awaits scan" : "not made";
  }
  double tape_mm(double degrees) const;
};

/// What the tape lies on at this end. Throws as weld_figures() does.
double tape_diameter(const Project& project, End fixed);

/// The project must have a plan. Throws InputError for a tape diameter that cannot be the pipes' outside.
std::vector<WeldFigures> weld_figures(const Project& project);

/// The welds that would fail if the crew missed every mark by up to an angle.
struct Miss {
  double degrees = 0;
  std::uint32_t failing = 0;
};
using Misses = std::array<Miss, 2>;

/// At 2° and 5°.
Misses failing_at_misses(const Lot& lot, const Plan& plan);

}  // namespace pipefit
