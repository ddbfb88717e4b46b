#pragma once

#include <stop_token>
#include <vector>

#include "lift/statics.hpp"

namespace pipefit::lift {

enum class Plane { vertical, sideways };

/// A mode at one node, per unit of its coordinate.
struct ModePoint {
  float deflection = 0;  ///< Along y or z.
  float slope = 0;
  float curvature = 0;
};

struct Mode {
  Plane plane = Plane::vertical;
  double frequency_hz = 0;
  double damping_ratio = 0;
  std::vector<ModePoint> shape;  ///< At the nodes of Statics::line, scaled to a modal mass of 1.
};

/// The lowest modes of small motion about `statics`, ascending: in each plane, one a span and 12 more.
/// Whatever bears holds the pipe, except that sideways a hook is a pendulum. Throws Cancelled.
std::vector<Mode> solve_modes(const Setup& setup, const Statics& statics, const std::stop_token& stop = {});

}  // namespace pipefit::lift
