#include "core/hilo.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>

namespace pipefit {

void mirror(Profile loose, std::span<float> out) {
  std::size_t source = loose.size() / 2;
  for (float& radius : out) {
    radius = loose[source];
    source = (source == 0 ? loose.size() : source) - 1;
  }
}

std::vector<float> signed_gaps(Profile fixed, Profile loose, Step step) {
  assert(fixed.size() == loose.size() && step < fixed.size());
  std::vector<float> gaps(fixed.size());
  const auto points = static_cast<std::uint32_t>(fixed.size());
  for (std::uint32_t j = 0; j < points; ++j) gaps[j] = fixed[j] - loose[facing_sample(j, step, points)];
  return gaps;
}

std::uint32_t worst_sample(Profile fixed, Profile loose, Step step) {
  const auto gaps = signed_gaps(fixed, loose, step);
  const auto widest = std::ranges::max_element(gaps, {}, [](float gap) { return std::abs(gap); });
  return static_cast<std::uint32_t>(widest - gaps.begin());
}

float hilo_at(Profile fixed, Profile loose, Step step) {
  return std::abs(signed_gaps(fixed, loose, step)[worst_sample(fixed, loose, step)]);
}

double mark_deg(Step step, std::uint32_t points) {
  return 360.0 * facing_sample(0, step, points) / points;
}

double rotation_deg(Step step, std::uint32_t points) {
  // With an odd point count no sample lies at 180°, so every rotation is half a step further.
  return 180.0 * (2 * step + points % 2) / points;
}

Step step_for_rotation(double degrees, std::uint32_t points) {
  const double turns = (degrees - rotation_deg(0, points)) / 360.0;
  return static_cast<Step>(std::lround((turns - std::floor(turns)) * points) % points);
}

}  // namespace pipefit
