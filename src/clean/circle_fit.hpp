#pragma once

#include <optional>
#include <vector>

#include "clean/trace.hpp"

namespace pipefit {

struct Circle {
  Point centre;  ///< From the samples' pole.
  double radius = 0;
};

/// Fits the geometric least-squares circle and makes its centre the samples' pole. Each sample counts by its
/// share of the turn, so that neither the scanner's place nor its spacing moves the result.
/// Gives nothing, and changes nothing, if no circle is found around the old pole.
/// Samples are sorted by angle, and there are at least three.
std::optional<Circle> centre_on_circle(std::vector<Sample>& samples);

/// The same point, seen from `centre`.
Sample seen_from(Point centre, Sample sample);

/// The largest diameter of a centred profile, minus the smallest.
double out_of_roundness(Profile profile);

}  // namespace pipefit
