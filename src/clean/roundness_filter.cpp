#include "clean/roundness_filter.hpp"

#include <cmath>
#include <numbers>

namespace pipefit {

RoundnessFilter::RoundnessFilter(double cut_off_upr, std::uint32_t points) : weights_(points / 2 + 1) {
  std::vector<double> cosines(points);
  for (std::uint32_t k = 0; k < points; ++k) cosines[k] = std::cos(2 * std::numbers::pi * k / points);
  // The inverse Fourier transform of the transmission, so that the cut-off holds however coarse the profile.
  for (std::uint32_t lobes = 0; lobes <= points / 2; ++lobes) {
    const double passed = transmission(lobes, cut_off_upr);
    if (passed < 1e-12) break;
    const double share = (lobes == 0 || 2 * lobes == points ? 1.0 : 2.0) * passed / points;
    for (std::uint32_t offset = 0; offset < weights_.size(); ++offset)
      weights_[offset] += share * cosines[lobes * offset % points];
  }
  if (points % 2 == 0) weights_.back() /= 2;  // The offsets +p/2 and -p/2 are one sample.
  while (std::abs(weights_.back()) < 1e-7) weights_.pop_back();
}

void RoundnessFilter::apply(std::span<float> profile) const {
  const std::size_t points = profile.size();
  std::vector<double> turns(3 * points);
  for (std::size_t k = 0; k < turns.size(); ++k) turns[k] = profile[k % points];
  // Weighting differences from each sample keeps the mean radius, whatever was cut from the weights.
  std::vector<double> change(points);
  for (std::size_t offset = 1; offset < weights_.size(); ++offset) {
    const double weight = weights_[offset];
    for (std::size_t k = 0; k < points; ++k)
      change[k] += weight * (turns[points + k - offset] + turns[points + k + offset] - 2 * turns[points + k]);
  }
  for (std::size_t k = 0; k < points; ++k) profile[k] = static_cast<float>(turns[k] + change[k]);
}

}  // namespace pipefit
