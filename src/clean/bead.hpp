#pragma once

#include "clean/circle_fit.hpp"
#include "core/angle.hpp"

namespace pipefit {

/// The stretch about a seam whose readings are not to count.
struct Bead {
  static constexpr double widest_deg = 30;

  double seam_deg = 0;
  double reach_deg = 0;  ///< Either side.

  bool covers(double angle) const { return std::abs(signed_degrees(angle - seam_deg)) <= reach_deg + 1e-6; }
};

/// Takes the bead out of samples that are centred on `circle`, and centres them again: a bead pulls the
/// circle towards itself. Gives nothing if no circle is left.
std::optional<Circle> centre_without(const Bead& bead, const Circle& circle, std::vector<Sample>& samples);

/// Joins the radii on either side of the bead by a straight line, and touches no other.
void bridge(const Bead& bead, std::span<float> profile);

}  // namespace pipefit
