#include "core/hilo.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>

namespace pipefit {
namespace {

std::uint32_t points_of(Profile profile) {
  return static_cast<std::uint32_t>(profile.size());
}

}  // namespace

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
  for (std::uint32_t j = 0; j < fixed.size(); ++j)
    gaps[j] = fixed[j] - loose[facing_sample(j, step, points_of(fixed))];
  return gaps;
}

std::uint32_t worst_sample(Profile fixed, Profile loose, Step step) {
  const auto gaps = signed_gaps(fixed, loose, step);
  const auto widest = std::ranges::max_element(gaps, {}, [](float gap) { return std::abs(gap); });
  return static_cast<std::uint32_t>(widest - gaps.begin());
}

float hilo_at(Profile fixed, Profile loose, Step step) {
  const std::uint32_t j = worst_sample(fixed, loose, step);
  return std::abs(fixed[j] - loose[facing_sample(j, step, points_of(fixed))]);
}

std::vector<float> hilo_curve(Profile fixed, Profile loose) {
  assert(fixed.size() == loose.size());
  const std::size_t points = fixed.size();
  std::vector<float> mirrored(2 * points);
  mirror(loose, mirrored);
  // Rotations are the inner loop so that the compiler can vectorise it.
  std::vector<float> curve(points, 0.0F);
  for (std::size_t j = 0; j < points; ++j)
    for (std::size_t r = 0; r < points; ++r)
      curve[r] = std::max(curve[r], std::abs(fixed[j] - mirrored[j + r]));
  return curve;
}

Fit best_fit(Profile fixed, Profile loose) {
  const auto curve = hilo_curve(fixed, loose);
  const auto least = std::ranges::min_element(curve);
  return {*least, static_cast<Step>(least - curve.begin())};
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

std::optional<RotationWindow> rotation_window(Profile fixed, Profile loose, Step step, float limit_mm) {
  const std::uint32_t points = points_of(fixed);
  std::vector<float> mirrored(2 * fixed.size());
  mirror(loose, mirrored);
  const auto passes = [&](std::uint32_t r) {
    std::uint32_t too_wide = 0;  // Counted, not searched for, so that the loop is vectorised.
    for (std::size_t j = 0; j < fixed.size(); ++j)
      too_wide += std::abs(fixed[j] - mirrored[j + r]) > limit_mm ? 1 : 0;
    return too_wide == 0;
  };
  const auto passing_run = [&](std::uint32_t stride) {
    std::uint32_t run = 0;
    while (run < points && passes((step + run * stride) % points)) ++run;
    return run;
  };
  // The mark falls as the step rises.
  const std::uint32_t rising = passing_run(1);
  if (rising == 0) return std::nullopt;
  if (rising == points) return RotationWindow{180, 180, true};
  return RotationWindow{360.0 * (rising - 1) / points, 360.0 * (passing_run(points - 1) - 1) / points, false};
}

}  // namespace pipefit
