#include "core/wall.hpp"

#include <algorithm>
#include <cmath>

namespace pipefit {

double stress_concentration(double offset, double wall, double diameter) {
  return 1 + 3 * offset / wall * std::exp(-std::sqrt(wall / diameter));
}

WallPair::WallPair(const Lot& lot, End fixed, End loose)
    : bores_{lot.profile(fixed), lot.profile(loose)},
      outsides_{lot.outside_of(fixed), lot.outside_of(loose)},
      diameter_(mean_radius(outsides_[0]) + mean_radius(outsides_[1])) {}

WallPair::Place WallPair::place(std::uint32_t fixed_sample, std::uint32_t loose_sample) const {
  const float fixed_outside = outsides_[0][fixed_sample], loose_outside = outsides_[1][loose_sample];
  const double fixed_bore = bores_[0][fixed_sample], loose_bore = bores_[1][loose_sample];
  return {std::abs(fixed_outside - loose_outside),
          std::abs((fixed_bore + fixed_outside) - (loose_bore + loose_outside)) / 2,
          std::min(fixed_outside - fixed_bore, loose_outside - loose_bore)};
}

WallFigures WallPair::at(std::uint32_t sample, Step step) const {
  const auto [hilo, offset, wall] =
      place(sample, facing_sample(sample, step, static_cast<std::uint32_t>(bores_[0].size())));
  return {hilo, offset, stress_concentration(offset, wall, diameter_)};
}

WallFigures WallPair::figures(Step step) const {
  WallFigures most;
  for (std::uint32_t sample = 0; sample < bores_[0].size(); ++sample) {
    const WallFigures here = at(sample, step);
    most = {std::max(most.outside_hilo_mm, here.outside_hilo_mm),
            std::max(most.midwall_offset_mm, here.midwall_offset_mm), std::max(most.scf, here.scf)};
  }
  return most;
}

bool WallPair::keeps(Step step, const WallLimits& limits) {
  const auto points = static_cast<std::uint32_t>(bores_[0].size());
  const float most_hilo = limits.outside_mm.value_or(INFINITY);
  const double most_scf = limits.scf.value_or(INFINITY);
  std::uint32_t j = suspect_, k = facing_sample(j, step, points);
  for (std::uint32_t seen = 0; seen < points; ++seen) {
    const auto [hilo, offset, wall] = place(j, k);
    // The exponential is below 1, so most places need none.
    if (hilo > most_hilo ||
        (3 * offset > (most_scf - 1) * wall && stress_concentration(offset, wall, diameter_) > most_scf)) {
      suspect_ = j;
      return false;
    }
    j = j + 1 == points ? 0 : j + 1;
    k = (k == 0 ? points : k) - 1;
  }
  return true;
}

}  // namespace pipefit
