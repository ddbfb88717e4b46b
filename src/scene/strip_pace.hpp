#pragma once

#include <algorithm>

namespace pipefit {

/// How many cells of the matrix one frame may read, going by how long the last ones took.
class StripPace {
 public:
  explicit StripPace(bool is_gpu = false) : cells_(is_gpu ? 4e7 : 2e6) {}

  double cells() const { return cells_; }
  /// A short launch is mostly overhead, and says nothing.
  bool learns_from(double cells) const { return cells >= cells_ / 2; }
  void note(double cells, double ms) {
    if (learns_from(cells)) cells_ = std::clamp(cells * aim_ms / std::max(ms, 0.01), least_cells, 4 * cells_);
  }

 private:
  static constexpr double aim_ms = 3;
  static constexpr double least_cells = 1e5;

  double cells_;
};

}  // namespace pipefit
