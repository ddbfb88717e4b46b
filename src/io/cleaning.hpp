#pragma once

// The steps from a trace to a profile. Samples are sorted by angle, and there are at least three.

#include <optional>
#include <span>
#include <vector>

#include "io/trace.hpp"

namespace pipefit {

struct Spike {
  Sample sample;
  double height = 0;  ///< mm, outwards from the samples around it.
};

/// Takes the spikes out, by the rule in docs/scans.md, and touches no other sample.
std::vector<Spike> remove_spikes(std::vector<Sample>& samples);

struct Circle {
  Point centre;  ///< From the samples' pole.
  double radius = 0;
};

/// Fits the geometric least-squares circle and makes its centre the samples' pole. Each sample counts by its
/// share of the turn, so that neither the scanner's place nor its spacing moves the result.
/// Gives nothing, and changes nothing, if no circle is found around the old pole.
std::optional<Circle> centre_on_circle(std::vector<Sample>& samples);

/// The same point, seen from `centre`.
Sample seen_from(Point centre, Sample sample);

/// Evenly spaced radii from 0°, by linear interpolation.
void resample(const std::vector<Sample>& samples, std::span<float> profile);

/// The Gaussian roundness filter: a lobe count of n keeps 2^-(n / cut-off)² of its height.
class RoundnessFilter {
 public:
  RoundnessFilter(double cut_off_upr, std::uint32_t points);

  void apply(std::span<float> profile) const;

 private:
  std::vector<double> weights_;  ///< For the offsets 0, ±1, ±2, ... until they no longer matter.
};

}  // namespace pipefit
