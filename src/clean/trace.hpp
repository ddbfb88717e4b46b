#pragma once

// The arithmetic of a scan's turn. It refuses nothing and takes its thresholds as arguments, because projects
// of format 1 are cleaned with it each time that they open. Rules for new scans go in trace_rules.hpp.

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "clean/survey.hpp"

namespace pipefit {

struct Sample {
  double angle = 0;   ///< Degrees.
  double radius = 0;  ///< mm
};

/// Two readings of one place that differ by more contradict each other.
inline constexpr double turn_tolerance_mm = 0.3;

/// One turn of a scan: its readings by rising angle within [0, 360), with no angle twice.
struct Trace {
  std::vector<Sample> samples;
  Point pole;                    ///< What the angles and radii are measured from, in the scanner's frame.
  std::uint32_t positions = 0;   ///< Samples and dropouts.
  bool evenly_spaced = false;    ///< Position k is at 360·k/positions degrees.
  std::vector<double> dropouts;  ///< The angles of those that have one, rising.
  std::uint32_t unplaced = 0;    ///< Dropouts that have none.
  /// How far readings of one place differ, in later turns or at once. A lone reading does not count.
  double disagreement_mm = 0;
  std::vector<double> borne_out;  ///< The angles of the samples that another reading agrees with.
  std::vector<std::string> repairs;
  std::vector<std::string> warnings;

  /// The samples, with the dropouts that have an angle among them as NaN.
  std::vector<Sample> readings() const;
  bool has_dropouts() const { return positions > samples.size(); }
  std::string describe_dropouts() const;
};

enum class LaterTurns { dropped, merged_if_interleaved };

/// The pole is the scanner's origin, unless `movable_pole` and x and y put that origin far from the bore's
/// middle. The trace may have any number of samples, or none.
Trace trace_of(const Scan& scan, bool movable_pole, LaterTurns later_turns);

/// A gap can be bridged unless it is wider than both.
struct GapRule {
  double degrees = 0;
  double steps = 0;  ///< Of the scan's median step.
};

/// Says why, if the trace has under three samples, under `fewest_readings` readings, or too wide a gap.
std::optional<std::string> find_sparseness(const Trace& trace, std::uint32_t fewest_readings,
                                           GapRule bridgeable);

/// That of sample `k` among `count` that are evenly spaced from the datum.
inline double even_angle(std::size_t k, std::size_t count) {
  return 360.0 * static_cast<double>(k) / static_cast<double>(count);
}
/// Into [0, 360).
double wrapped(double degrees);
/// How far counter-clockwise `to` lies from `from`, both in [0, 360).
inline double sweep_between(double from, double to) {
  return to >= from ? to - from : to - from + 360;
}
/// A trace's samples, indexed around the turn from up to a turn either side.
struct Ring {
  const std::vector<Sample>& samples;

  std::ptrdiff_t size() const { return std::ssize(samples); }
  std::size_t index(std::ptrdiff_t k) const {
    return static_cast<std::size_t>(k < 0 ? k + size() : k >= size() ? k - size() : k);
  }
  double radius(std::ptrdiff_t k) const { return samples[index(k)].radius; }
  double sweep(std::ptrdiff_t from, std::ptrdiff_t to) const {
    return sweep_between(samples[index(from)].angle, samples[index(to)].angle);
  }
  /// From each sample to the next.
  std::vector<double> steps() const;
};

void sort_by_angle(std::vector<Sample>& samples);
/// By linear interpolation around the turn. `samples` are sorted and not empty.
double radius_at(const std::vector<Sample>& samples, double angle);
/// Evenly spaced radii from 0°, interpolated in the same way.
void resample(const std::vector<Sample>& samples, std::span<float> profile);

/// Reorders `values`, which must not be empty.
double quantile(std::vector<double>& values, double share);

}  // namespace pipefit
