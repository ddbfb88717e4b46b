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

}  // namespace pipefit
