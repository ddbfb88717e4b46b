#pragma once

// A format 1 project holds raw scans alone, and its marks rest on the profiles that this cleaning makes of
// them. It is frozen: it shares no arithmetic with src/clean, and nothing in this folder may change a result.

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "clean/prepared_lot.hpp"

namespace pipefit::format_1 {

inline constexpr std::uint32_t fewest_points = 8;
inline constexpr std::uint32_t most_points = 4096;

using Form = pipefit::Scan::Form;

/// As the file holds it. NaN is a dropout.
struct Scan {
  Form form = Form::missing;
  std::vector<float> angles_or_x;  ///< Empty for evenly spaced radii.
  std::vector<float> radii_or_y;
  std::string source;
  std::string fault;
};

/// The profiles and reports of the pipes whose two `scans` can be used. Throws InputError and Cancelled.
PreparedLot clean(const std::vector<Scan>& scans, const ScanOptions& options, const std::stop_token& stop);

struct Point {
  double x = 0;  ///< mm
  double y = 0;
};

struct Sample {
  double angle = 0;   ///< Degrees.
  double radius = 0;  ///< mm
};

/// One turn of a scan: its readings by rising angle within [0, 360), with no angle twice.
struct Trace {
  std::vector<Sample> samples;
  Point pole;                    ///< What the angles and radii are measured from, in the scanner's frame.
  std::uint32_t positions = 0;   ///< Samples and dropouts.
  bool evenly_spaced = false;    ///< Position k is at 360·k/positions degrees.
  std::vector<double> dropouts;  ///< Their angles; NaN where the scan does not say.
  std::vector<std::string> repairs;
  std::vector<std::string> warnings;
};

/// The pole is the scanner's origin, unless `movable_pole` and x and y put that origin far from the bore's
/// middle. Throws InputError for a scan that is faulty, has too few samples or leaves too wide a gap.
Trace trace_of(const Scan& scan, bool movable_pole);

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
};

void sort_by_angle(std::vector<Sample>& samples);
/// By linear interpolation around the turn. `samples` are sorted and not empty.
double radius_at(const std::vector<Sample>& samples, double angle);
/// Evenly spaced radii from 0°, interpolated in the same way.
void resample(const std::vector<Sample>& samples, std::span<float> profile);

/// Reorders `values`, which must not be empty.
double quantile(std::vector<double>& values, double share);

struct Spike {
  Sample sample;
  double height = 0;  ///< mm, outwards from the samples around it.
};

/// Takes the spikes out, and touches no other sample.
/// Samples are sorted by angle, and there are at least three.
std::vector<Spike> remove_spikes(std::vector<Sample>& samples);

struct Circle {
  Point centre;  ///< From the samples' pole.
  double radius = 0;
};

/// Fits the geometric least-squares circle and makes its centre the samples' pole. Each sample counts by its
/// share of the turn, so that neither the scanner's place nor its spacing moves the result.
/// Gives nothing, and changes nothing, if no circle is found around the old pole.
/// Samples are sorted by angle, and there are at least three.
std::optional<Circle> centre_on_circle(std::vector<Sample>& samples);

/// The Gaussian roundness filter: a lobe count of n keeps 2^-(n / cut-off)² of its height.
class RoundnessFilter {
 public:
  RoundnessFilter(double cut_off_upr, std::uint32_t points);

  void apply(std::span<float> profile) const;

 private:
  std::vector<double> weights_;  ///< For the offsets 0, ±1, ±2, ... until they no longer matter.
};

}  // namespace pipefit::format_1
