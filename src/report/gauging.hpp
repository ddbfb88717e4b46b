#pragma once

// Gauge readings beside what the scans predict.

#include <optional>
#include <string>
#include <vector>

#include "report/weld_row.hpp"

namespace pipefit {

/// A reading, or the greatest of a weld's that have no place, and what the scans say that it should be.
struct Comparison {
  std::uint32_t weld = 0;
  std::optional<double> at_deg;
  float measured_mm = 0;
  float predicted_mm = 0;
  float step_mm = 0;  ///< The gauge's, so the true step lies within half of this.
};

std::vector<Comparison> compare_readings(const Lot& lot, std::span<const WeldRow> welds);

/// An end as it may really be: its scan mirrored, or turned counter-clockwise from its datum.
struct TrueEnd {
  Profile scanned;
  bool is_mirrored = false;
  double offset_deg = 0;

  double radius_at(double degrees) const;
};

/// The step at a place on the fixed end, or the greatest anywhere.
float predicted_mm(const TrueEnd& fixed, const TrueEnd& loose, double mark_deg, std::optional<double> at_deg);

}  // namespace pipefit
