#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace pipefit {

/// The Gaussian roundness filter: a lobe count of n keeps 2^-(n / cut-off)² of its height.
class RoundnessFilter {
 public:
  RoundnessFilter(double cut_off_upr, std::uint32_t points);

  void apply(std::span<float> profile) const;

 private:
  std::vector<double> weights_;  ///< For the offsets 0, ±1, ±2, ... until they no longer matter.
};

}  // namespace pipefit
