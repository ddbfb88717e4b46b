#include "core/wall.hpp"

#include <algorithm>
#include <cmath>

namespace pipefit {

double stress_concentration(double offset, double wall, double diameter) {
  return 1 + 3 * offset / wall * std::exp(-std::sqrt(wall / diameter));
}

WallRanges::WallRanges(const Lot& lot, End end) : mean_outside_(mean_radius(lot.outside_of(end))) {
  const Profile bore = lot.profile(end), outside = lot.outside_of(end);
  const auto take = [](Range& range, double value) {
    range = {std::min(range.least, value), std::max(range.most, value)};
  };
  for (std::size_t k = 0; k < bore.size(); ++k) {
    take(outside_, outside[k]);
    take(middle_, (double{bore[k]} + outside[k]) / 2);
    take(wall_, outside[k] - bore[k]);
  }
}

bool WallRanges::rule_out(const WallRanges& other, const WallLimits& limits) const {
  const auto apart = [](Range a, Range b) {
    constexpr double for_rounding = 1 - 1e-6;
    return std::max(std::abs(a.least - b.least), std::abs(a.most - b.most)) * for_rounding;
  };
  return apart(outside_, other.outside_) > limits.outside_mm.value_or(INFINITY) ||
         (limits.scf && std::min(wall_.least, other.wall_.least) > 0 &&
          stress_concentration(apart(middle_, other.middle_), std::min(wall_.most, other.wall_.most),
                               mean_outside_ + other.mean_outside_) > *limits.scf);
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
    // exp(-x) lies between 1 - x and 1, so only places near the limit need it.
    const double excess = 3 * offset - (most_scf - 1) * wall;
    if (hilo > most_hilo ||
        (excess > 0 && ((wall > 0 && excess * excess * diameter_ > 9.001 * offset * offset * wall) ||
                        stress_concentration(offset, wall, diameter_) > most_scf))) {
      suspect_ = j;
      return false;
    }
    j = j + 1 == points ? 0 : j + 1;
    k = (k == 0 ? points : k) - 1;
  }
  return true;
}

}  // namespace pipefit
