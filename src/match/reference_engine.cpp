#include "match/reference_engine.hpp"

#include <algorithm>
#include <cmath>

namespace pipefit {

HostEngine::Fitter ReferenceEngine::prepare(Profiles profiles, const PairRule& rule) const {
  return [profiles, rule](Rows block, End column, std::span<Fit> fits) {
    fits[0] = reference_fit(profiles, rule, {block.first}, column);
  };
}

Fit reference_fit(Profiles profiles, const PairRule& rule, End a, End b) {
  const std::uint32_t points = profiles.points;
  const Profile fixed = profiles.profile(a);
  std::vector<float> mirrored(std::size_t{2} * points);
  mirror(profiles.profile(b), mirrored);
  std::vector<float> hilos(points);
  for (std::size_t r = 0; r < points; ++r) {
    float hilo = 0;
    for (std::size_t j = 0; j < points; ++j) hilo = std::max(hilo, std::abs(fixed[j] - mirrored[j + r]));
    hilos[r] = hilo;
  }
  const StepRun forbidden = rule.forbidden(a, b);
  Fit best;
  for (std::uint32_t r = 0; r < points; ++r) {
    float worst = hilos[r];
    for (std::uint32_t miss = 1; miss <= rule.miss_steps; ++miss)
      worst = std::max({worst, hilos[(r + miss) % points], hilos[(r + points - miss) % points]});
    if (worst < best.hilo && !forbidden.holds(r, points)) best = {worst, static_cast<Step>(r)};
  }
  return {best.hilo + rule.scan_error_mm, best.step};
}

}  // namespace pipefit
