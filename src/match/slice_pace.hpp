#pragma once

#include <cstdint>

#include "opencl/device.hpp"

namespace pipefit {

/// Sizes launches, in pairs, so that each takes about `slice_ms`.
class SlicePace {
 public:
  SlicePace(const opencl::Device& device, double gaps_per_pair, double slice_ms);

  std::uint64_t pairs() const { return static_cast<std::uint64_t>(pairs_); }
  void record(double pairs, double ms);

 private:
  double slice_ms_;
  double pairs_;
  double most_pairs_;
};

/// The most gaps that a device could take in a millisecond, if its architecture is known; else 0.
double brute_force_gaps_per_ms(const opencl::Device& device);

}  // namespace pipefit
