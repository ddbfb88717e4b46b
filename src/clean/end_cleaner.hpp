#pragma once

#include <map>
#include <mutex>

#include "clean/prepared_lot.hpp"
#include "clean/roundness_filter.hpp"
#include "clean/trace.hpp"
#include "core/angle.hpp"

namespace pipefit {

/// The stretch about a seam whose readings are not to count.
struct Bead {
  static constexpr double widest_deg = 60;

  double seam_deg = 0;
  double reach_deg = 0;  ///< Either side.

  bool covers(double angle) const { return std::abs(signed_degrees(angle - seam_deg)) <= reach_deg + 1e-6; }
};

/// The scan's trace, as far as the options let it be repaired. Throws InputError.
Trace checked_trace(const Scan& scan, const ScanOptions& options);

/// Turns the scan of one end into profiles. Ends are numbered as in the survey. Several threads may use it.
class EndCleaner {
 public:
  EndCleaner(const Survey& survey, const ScanOptions& options) : survey_(survey), options_(options) {}

  /// Throws InputError.
  EndReport make_profile(End end, std::span<float> profile);
  /// Adds to the bore's report. Nothing that is wrong with an outside spoils its end: it is left NaN.
  void make_outside(End end, Profile bore, std::span<float> outside, EndReport& report);

 private:
  void fill(const Trace& trace, const std::optional<Bead>& bead, std::span<float> profile);
  std::optional<Bead> bead_of(End end, double radius) const;
  void smooth(const std::optional<Bead>& bead, std::span<float> profile);
  const RoundnessFilter& filter_for(std::uint32_t points);
  void sample(const std::vector<Sample>& samples, const std::optional<Bead>& bead, std::span<float> profile);

  const Survey& survey_;
  const ScanOptions& options_;
  std::mutex filters_mutex_;
  std::map<std::uint32_t, RoundnessFilter> filters_;  ///< By their count of points.
};

}  // namespace pipefit
