#pragma once

#include <span>
#include <string>
#include <vector>

#include "clean/survey.hpp"

namespace pipefit {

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

}  // namespace pipefit
