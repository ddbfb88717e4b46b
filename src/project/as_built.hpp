#pragma once

// Gauge readings beside the plan. Each function needs a plan.

#include <optional>
#include <string>
#include <vector>

#include "project/project.hpp"

namespace pipefit {

/// The readings of one weld.
struct Gauged {
  std::vector<const Reading*> readings;  ///< In the project's journal.
  std::optional<float> greatest_mm;
  std::optional<double> mark_deg;  ///< The last that was given, as is the date.
  std::string date;
  std::string welders;  ///< All that were named.
};

/// One for each weld.
std::vector<Gauged> gauged_welds(const Project& project);

/// A reading, or the greatest of a weld's that have no place, and what the scans say that it should be.
struct Comparison {
  std::uint32_t weld = 0;
  std::optional<double> at_deg;
  float measured_mm = 0;
  float predicted_mm = 0;
};

std::vector<Comparison> compare_readings(const Project& project, std::span<const Gauged> gauged);

/// An end as it may really be: its scan mirrored, or turned counter-clockwise from its datum.
struct TrueEnd {
  Profile scanned;
  bool is_mirrored = false;
  double offset_deg = 0;

  double radius_at(double degrees) const;
};

/// The step at a place on the fixed end, or the greatest anywhere.
float predicted_mm(const TrueEnd& fixed, const TrueEnd& loose, double mark_deg, std::optional<double> at_deg);

/// The revision to which a weld was made, or else the last if that has it as it is; null if there is none.
const Revision* revision_of(const Project& project, const Weld& weld);

}  // namespace pipefit
