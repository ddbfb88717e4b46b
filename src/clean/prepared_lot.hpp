#pragma once

#include <map>
#include <stop_token>
#include <string>
#include <vector>

#include "clean/scan_options.hpp"
#include "clean/survey.hpp"

namespace pipefit {

/// What cleaning one scan found. Projects store it, but for the oddities.
struct EndReport {
  double diameter_mm = 0;          ///< Of the geometric least-squares circle.
  double out_of_roundness_mm = 0;  ///< The largest diameter minus the smallest.
  double centre_x_mm = 0;          ///< The circle's centre, from the scanner's origin.
  double centre_y_mm = 0;
  std::uint32_t samples = 0;  ///< In the scan's first turn, dropouts included.
  bool resampled = false;
  std::vector<std::string> repairs;
  std::vector<std::string> doubts;    ///< About this scan alone.
  std::vector<std::string> oddities;  ///< From comparing it with the rest of the lot.
  double outside_diameter_mm = 0;  ///< These two are found as for the bore, and are 0 if they are not known.
  double outside_out_of_roundness_mm = 0;

  /// An end item's far end is not, nor is a round bore.
  bool is_scanned() const { return samples > 0; }
  /// The doubts and the oddities.
  std::vector<std::string> warnings() const;
};

/// A lot, with all that was done to the scans to get it.
struct PreparedLot {
  Lot lot;
  std::vector<EndReport> ends;          ///< By End::index.
  std::vector<std::uint32_t> surveyed;  ///< Each pipe's place in Survey::pipes; skipped pipes leave holes.
  std::map<End, std::string> refusals;  ///< Why pipes were skipped, by the survey's numbering of ends.
  std::vector<std::string> notes;       ///< About the whole lot, the survey's included. Show them all.
  std::vector<std::string> warnings;    ///< Those of the notes that put any plan in doubt.

  /// The ends that most need a look first: those with warnings, then with repairs, then the most out of
  /// round.
  std::vector<End> by_need_of_a_look() const;

  /// One of the lot's ends, as the survey numbers it.
  End in_survey(End end) const { return End::of(surveyed[end.pipe()], end.side()); }
};

/// Cleans, centres and resamples every end. Throws one InputError that lists all bad ends, unless the
/// options skip their pipes.
///
/// With `before`, whose pipes must be the survey's first, those are never skipped, and their ends keep the
/// profiles that marks rest on, unless they are among the sorted `rescanned`.
PreparedLot prepare_lot(const Survey& survey, const ScanOptions& options, const std::stop_token& stop = {},
                        const PreparedLot* before = nullptr, std::span<const End> rescanned = {});

struct RawSample {
  float angle_deg = 0;  ///< In [0, 360).
  float radius_mm = 0;
  bool spike = false;  ///< Cleaning removed it.
};

/// The first turn of an end's scan, without its dropouts, about the same centre as its profile in the lot.
/// `prepared` must come from `survey` and `options`. Empty for a scan that only an earlier release accepted.
std::vector<RawSample> raw_samples(const Survey& survey, const ScanOptions& options,
                                   const PreparedLot& prepared, End end);

}  // namespace pipefit
