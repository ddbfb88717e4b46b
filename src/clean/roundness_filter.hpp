#pragma once

#include <cmath>
#include <cstdint>
#include <span>
#include <vector>

namespace pipefit {

/// The Gaussian roundness filter: a lobe count of n keeps 2^-(n / cut-off)² of its height.
class RoundnessFilter {
 public:
  RoundnessFilter(double cut_off_upr, std::uint32_t points);

  static double transmission(double lobes, double cut_off_upr) {
    return std::exp2(-std::pow(lobes / cut_off_upr, 2));
  }

  void apply(std::span<float> profile) const;
  std::span<const double> weights() const { return weights_; }

 private:
  std::vector<double> weights_;  ///< For the offsets 0, ±1, ±2, ... until they no longer matter.
};

}  // namespace pipefit
