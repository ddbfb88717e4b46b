#pragma once

#include <algorithm>

namespace pipefit {

/// How many cells of the matrix one frame may read, going by how long the last ones took.
class StripPace {
 public:
  double cells() const { return cells_; }
  void note(double cells, double ms) {
    // A short launch is mostly overhead, and says nothing.
    if (cells >= cells_ / 2)
      cells_ = std::clamp(cells * aim_ms / std::max(ms, 0.01), least_cells, 4 * cells_);
  }

 private:
  static constexpr double aim_ms = 3;
  static constexpr double least_cells = 1e5;

  double cells_ = 2e6;
};

}  // namespace pipefit
