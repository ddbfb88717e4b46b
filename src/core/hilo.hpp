#pragma once

// The definition of hi-lo. A fixed and a loose end face each other, so one profile is mirrored:
//
//     hilo(r) = max over j of | fixed[j] - loose[(p/2 - r - j) mod p] |
//
// A pair's fit is the least hilo(r), at the lowest step r that reaches it. Swapping the ends changes
// neither. Radii and differences are 32-bit floats, so every engine gives the same bits.

#include <cstdint>
#include <limits>
#include <vector>

#include "core/lot.hpp"

namespace pipefit {

/// A rotation of the loose end, in samples.
using Step = std::uint16_t;

struct Fit {
  float hilo = std::numeric_limits<float>::infinity();  ///< mm
  Step step = 0;

  /// The better fit is the lesser: by hi-lo, then by step.
  friend auto operator<=>(const Fit&, const Fit&) = default;
};

/// The loose end's sample that faces sample `j` of the fixed end.
constexpr std::uint32_t facing_sample(std::uint32_t j, Step step, std::uint32_t points) {
  return (points / 2 + 2 * points - step - j) % points;
}

/// Writes m[k] = loose[(p/2 - k) mod p] to all of `out`, which may be longer than p.
/// Then hilo(r) = max |fixed[j] - m[j + r]|.
void mirror(Profile loose, std::span<float> out);

/// fixed - loose at each sample of the fixed end, in mm.
std::vector<float> signed_gaps(Profile fixed, Profile loose, Step step);
/// The first sample of the fixed end at which the gap is widest.
std::uint32_t worst_sample(Profile fixed, Profile loose, Step step);
float hilo_at(Profile fixed, Profile loose, Step step);

/// Where the loose datum lands on the fixed end, counter-clockwise from the fixed datum.
double mark_deg(Step step, std::uint32_t points);
/// How far the loose pipe is turned from having its datum opposite the fixed one.
double rotation_deg(Step step, std::uint32_t points);
/// The step nearest to any finite rotation.
Step step_for_rotation(double degrees, std::uint32_t points);

}  // namespace pipefit
