#include "core/weld_rule.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "core/wall.hpp"

namespace pipefit {

namespace {

std::vector<float> mirrored_twice(Profile loose) {
  std::vector<float> mirrored(2 * loose.size());
  mirror(loose, mirrored);
  return mirrored;
}

}  // namespace

bool WeldRule::keeps_wall(const Weld& weld) const {
  std::optional<WallPair> walls = wall_.any() ? WallPair::of(*lot_, weld.fixed, weld.loose) : std::nullopt;

  return !walls || walls->keeps(weld.step, wall_);
}

float judged_hilo(Profiles profiles, const PairRule& rule, End fixed, End loose, Step step) {
  const std::uint32_t points = profiles.points;
  const Profile radii = profiles.profile(fixed);
  const std::vector<float> mirrored = mirrored_twice(profiles.profile(loose));
  float worst = 0;
  for (std::uint32_t miss = 0; miss <= 2 * rule.miss_steps; ++miss) {
    const float* facing = &mirrored[(step + points + miss - rule.miss_steps) % points];
    // Gaps are never negative, so their bits order as they do, and this loop is vectorised.
    auto widest = std::bit_cast<std::int32_t>(worst);
    for (std::size_t j = 0; j < points; ++j)
      widest = std::max(widest, std::bit_cast<std::int32_t>(std::abs(radii[j] - facing[j])));
    worst = std::bit_cast<float>(widest);
  }
  return worst + rule.scan_error_mm;
}

std::vector<float> WeldRule::measured_curve(End fixed, End loose) const {
  const Profile radii = profiles_.profile(fixed);
  const std::vector<float> mirrored = mirrored_twice(profiles_.profile(loose));
  // Rotations are the inner loop so that the compiler can vectorise it.
  std::vector<float> hilos(radii.size(), 0.0F);
  for (std::size_t j = 0; j < radii.size(); ++j)
    for (std::size_t r = 0; r < radii.size(); ++r)
      hilos[r] = std::max(hilos[r], std::abs(radii[j] - mirrored[j + r]));
  return hilos;
}

std::vector<float> WeldRule::worst_within_miss(std::span<const float> measured) const {
  const std::size_t points = measured.size();
  std::vector<float> worst(points, 0.0F);
  for (std::size_t r = 0; r < points; ++r)
    for (std::size_t miss = 0; miss <= std::size_t{2} * rule_.miss_steps; ++miss)
      worst[r] = std::max(worst[r], measured[(r + points + miss - rule_.miss_steps) % points]);
  return worst;
}

std::vector<float> WeldRule::judged_curve(std::span<const float> measured) const {
  std::vector<float> judged = worst_within_miss(measured);
  for (float& hilo : judged) hilo += rule_.scan_error_mm;
  return judged;
}

Fit WeldRule::best(End fixed, End loose) const {
  const std::vector<float> worst = worst_within_miss(measured_curve(fixed, loose));
  const StepRun forbidden = rule_.forbidden(fixed, loose);
  std::optional<WallPair> walls = wall_.any() ? WallPair::of(*lot_, fixed, loose) : std::nullopt;
  Fit least, of_bores;
  for (std::uint32_t step = 0; step < profiles_.points; ++step) {
    if (worst[step] >= least.hilo || forbidden.holds(step, profiles_.points)) continue;
    const Fit fit{worst[step], static_cast<Step>(step)};
    of_bores = std::min(of_bores, fit);
    if (!walls || walls->keeps(fit.step, wall_)) least = fit;
  }
  return walls && std::isinf(least.hilo) ? Fit{unweldable_mm, of_bores.step}
                                         : Fit{least.hilo + rule_.scan_error_mm, least.step};
}

std::optional<RotationWindow> WeldRule::window(End fixed, End loose, Step step, float limit_mm) const {
  const std::uint32_t points = profiles_.points;
  const Profile radii = profiles_.profile(fixed);
  const std::vector<float> mirrored = mirrored_twice(profiles_.profile(loose));
  std::optional<WallPair> walls = wall_.any() ? WallPair::of(*lot_, fixed, loose) : std::nullopt;
  const StepRun too_near = rule_.too_near(fixed, loose);
  const auto passes_at = [&](std::uint32_t r) {
    if (too_near.holds(r, points)) return false;
    std::uint32_t too_wide = 0;  // Counted, not searched for, so that the loop is vectorised.
    for (std::size_t j = 0; j < points; ++j)
      too_wide += passes(std::abs(radii[j] - mirrored[j + r]) + rule_.scan_error_mm, limit_mm) ? 0 : 1;
    return too_wide == 0 && (!walls || r == step || walls->keeps(static_cast<Step>(r), wall_));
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
