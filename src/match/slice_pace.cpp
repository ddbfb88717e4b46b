#include "match/slice_pace.hpp"

#include <algorithm>

namespace pipefit {
SlicePace::SlicePace(const opencl::Device& device, double gaps_per_pair, double slice_ms)
    : slice_ms_(slice_ms) {
  const double gaps_per_clock = device.is_gpu() ? 32 : 6;
  const double unpruned_pairs_per_ms = gaps_per_clock * device.unit_clocks_per_ms() / gaps_per_pair;
  pairs_ = std::max(unpruned_pairs_per_ms * (device.is_gpu() ? 2 : 0.5), 1.0);
  // Pruning may stop working part-way through a lot; even then a launch must end soon enough to cancel.
  most_pairs_ = std::max(unpruned_pairs_per_ms * 150, 1.0);
}

void SlicePace::record(double pairs, double ms) {
  // A launch cut short by the end of its band says little, unless it was slow all the same.
  if (pairs < pairs_ / 4 && ms < slice_ms_) return;
  pairs_ = std::clamp(pairs * slice_ms_ / std::max(ms, 1e-3), 1.0, most_pairs_);
}

}  // namespace pipefit
