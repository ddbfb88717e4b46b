#pragma once

#include <cmath>
#include <numbers>

namespace pipefit {

/// As a yard states it: in degrees, or in mm of tape.
struct Angle {
  double value = 0;
  bool is_length = false;

  double degrees(double diameter_mm) const {
    return is_length ? 360 * value / (std::numbers::pi * diameter_mm) : value;
  }

  friend bool operator==(const Angle&, const Angle&) = default;
};

/// Into [-180, 180].
inline double signed_degrees(double degrees) {
  return std::remainder(degrees, 360) + 0.0;  // The sum turns -0 into 0.
}

}  // namespace pipefit
