#include "core/weld_rule.hpp"

#include <algorithm>
#include <cmath>

namespace pipefit {

std::vector<float> WeldRule::mirrored_twice(End loose) const {
  std::vector<float> mirrored(std::size_t{2} * profiles_.points);
  mirror(profiles_.profile(loose), mirrored);
  return mirrored;
}

Fit WeldRule::judge(End fixed, End loose, Step step) const {
  return {hilo_at(profiles_.profile(fixed), profiles_.profile(loose), step), step};
}

std::vector<float> WeldRule::curve(End fixed, End loose) const {
  const Profile radii = profiles_.profile(fixed);
  const std::vector<float> mirrored = mirrored_twice(loose);
  // Rotations are the inner loop so that the compiler can vectorise it.
  std::vector<float> hilos(radii.size(), 0.0F);
  for (std::size_t j = 0; j < radii.size(); ++j)
    for (std::size_t r = 0; r < radii.size(); ++r)
      hilos[r] = std::max(hilos[r], std::abs(radii[j] - mirrored[j + r]));
  return hilos;
}

Fit WeldRule::best(End fixed, End loose) const {
  const auto hilos = curve(fixed, loose);
  const auto least = std::ranges::min_element(hilos);
  return {*least, static_cast<Step>(least - hilos.begin())};
}

std::optional<RotationWindow> WeldRule::window(End fixed, End loose, Step step, float limit_mm) const {
  const std::uint32_t points = profiles_.points;
  const Profile radii = profiles_.profile(fixed);
  const std::vector<float> mirrored = mirrored_twice(loose);
  const auto passes_at = [&](std::uint32_t r) {
    std::uint32_t too_wide = 0;  // Counted, not searched for, so that the loop is vectorised.
    for (std::size_t j = 0; j < points; ++j)
      too_wide += passes(std::abs(radii[j] - mirrored[j + r]), limit_mm) ? 0 : 1;
    return too_wide == 0;
  };
  const auto passing_run = [&](std::uint32_t stride) {
    std::uint32_t run = 0;
    while (run < points && passes_at((step + run * stride) % points)) ++run;
    return run;
  };
  // The mark falls as the step rises.
  const std::uint32_t rising = passing_run(1);
  if (rising == 0) return std::nullopt;
  if (rising == points) return RotationWindow{180, 180, true};
  return RotationWindow{360.0 * (rising - 1) / points, 360.0 * (passing_run(points - 1) - 1) / points, false};
}

}  // namespace pipefit
