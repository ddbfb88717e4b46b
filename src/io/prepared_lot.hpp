#pragma once

#include <stop_token>
#include <string>
#include <vector>

#include "core/lot.hpp"
#include "io/survey.hpp"

namespace pipefit {

struct EndReport {
  double diameter_mm = 0;          ///< Of the geometric least-squares circle.
  double out_of_roundness_mm = 0;  ///< The largest diameter minus the smallest.
  double centre_x_mm = 0;          ///< The circle's centre, from the scanner's origin.
  double centre_y_mm = 0;
  std::uint32_t samples = 0;  ///< In the scan's first turn, dropouts included.
  std::vector<std::string> repairs;
  std::vector<std::string> warnings;
};

/// A lot, with all that was done to the scans to get it.
struct PreparedLot {
  Lot lot;
  std::vector<EndReport> ends;          ///< By End::index.
  std::vector<std::uint32_t> surveyed;  ///< Each pipe's place in Survey::pipes; skipped pipes leave holes.
  std::vector<std::string> notes;       ///< About the whole lot, the survey's included. Show them all.

  /// One of the lot's ends, as the survey numbers it.
  End in_survey(End end) const { return End::of(surveyed[end.pipe()], end.side()); }
};

/// Cleans, centres and resamples every end. Throws one InputError that lists all bad ends, unless the
/// options skip their pipes. The survey's first `required` pipes are never skipped.
PreparedLot prepare_lot(const Survey& survey, const ScanOptions& options, const std::stop_token& stop = {},
                        std::uint32_t required = 0);

struct RawSample {
  float angle_deg = 0;  ///< In [0, 360).
  float radius_mm = 0;
  bool spike = false;  ///< Cleaning removed it.
};

/// The first turn of an end's scan, without its dropouts, about the same centre as its profile in the lot.
/// `prepared` must come from `survey` and `options`.
std::vector<RawSample> raw_samples(const Survey& survey, const ScanOptions& options,
                                   const PreparedLot& prepared, End end);

}  // namespace pipefit
