#pragma once

#include <map>
#include <mutex>

#include "clean/lot_checks.hpp"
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

/// Whether the scan has a spike or a gap near the seam that the survey gives its pipe.
bool is_repaired_at_seam(const Survey& survey, End end);

/// How to accept an end that is in doubt.
std::string how_to_accept(const Survey& survey, End end);

/// Turns the scan of one end into profiles. Ends are numbered as in the survey. Several threads may use it.
class EndCleaner {
 public:
  EndCleaner(const Survey& survey, const ScanOptions& options) : survey_(survey), options_(options) {}

  /// Tells spikes from steel. Give it before any profile is made.
  void know(Recurrence recurrence) { recurrence_ = std::move(recurrence); }
  /// Whether the user has said that the end is to be used, though it is in doubt.
  bool is_accepted(End end) const;
  /// Throws InputError.
  EndReport make_profile(End end, std::span<float> profile);
  /// Adds to the bore's report. Nothing that is wrong with an outside spoils its end: it is left NaN.
  void make_outside(End end, Profile bore, std::span<float> outside, EndReport& report);

 private:
  void doubt(End end, const std::string& cause, std::string_view remedy, EndReport& report) const;
  std::optional<double> seam_of(End end) const;
  std::vector<Sample> remove_reflections(End end, Trace& trace, EndReport& report) const;
  void check_seam(End end, const Trace& trace, const std::optional<Bead>& bead, EndReport& report) const;
  void check_detail(End end, const std::vector<Sample>& samples, Profile profile, EndReport& report) const;
  void fill(const Trace& trace, const std::optional<Bead>& bead, std::span<float> profile);
  std::optional<Bead> bead_of(End end, double radius) const;
  void smooth(const std::optional<Bead>& bead, std::span<float> profile);
  const RoundnessFilter& filter_for(std::uint32_t points);
  void sample(const std::vector<Sample>& samples, const std::optional<Bead>& bead, std::span<float> profile);

  const Survey& survey_;
  const ScanOptions& options_;
  Recurrence recurrence_;
  std::mutex filters_mutex_;
  std::map<std::uint32_t, RoundnessFilter> filters_;  ///< By their count of points.
};

}  // namespace pipefit
