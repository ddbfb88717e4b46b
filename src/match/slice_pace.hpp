#pragma once

#include <algorithm>

#include "opencl/device.hpp"
#include "opencl/device_list.hpp"

namespace pipefit {

/// Sizes launches, in pairs, so that each takes about `slice_ms`.
class SlicePace {
 public:
  SlicePace(const opencl::Device& device, double gaps_per_pair, double slice_ms) : slice_ms_(slice_ms) {
    // Only a first guess. The compute units of an integrated GPU may be an eighth as wide.
    const double gaps_per_clock = !device.is_gpu() ? 6 : opencl::is_integrated(device.handle()) ? 4 : 32;
    const double unpruned_pairs_per_ms = gaps_per_clock * device.unit_clocks_per_ms() / gaps_per_pair;
    pairs_ = std::max(unpruned_pairs_per_ms * (device.is_gpu() ? 2 : 0.5), 1.0);
    // Pruning may stop working part-way through a lot; even then a launch must end soon enough to cancel.
    most_pairs_ = std::max(unpruned_pairs_per_ms * longest_ms, 1.0);
  }

  std::uint64_t pairs() const { return static_cast<std::uint64_t>(pairs_); }
  void record(double pairs, double ms) {
    // A launch cut short by the end of its band says little, unless it was slow all the same.
    if (pairs < pairs_ / 4 && ms < slice_ms_) return;
    const double pairs_per_ms = pairs / std::max(ms, 1e-3);
    // A launch that overran shows how slow the lot can be on this device, whatever was guessed.
    if (ms > longest_ms) most_pairs_ = std::clamp(pairs_per_ms * longest_ms, 1.0, most_pairs_);
    pairs_ = std::clamp(pairs_per_ms * slice_ms_, 1.0, std::min(most_pairs_, 16 * pairs_));
  }

 private:
  static constexpr double longest_ms = 150;

  double slice_ms_;
  double pairs_;
  double most_pairs_;
};

}  // namespace pipefit
