#pragma once

#include <array>
#include <cmath>

namespace pipefit {

/// Fits values by a sum of N terms, through the normal equations. A term that the others explain gets 0.
template <std::size_t N>
class LeastSquares {
 public:
  using Terms = std::array<double, N>;

  void add(const Terms& terms, double value) {
    for (std::size_t i = 0; i < N; ++i) {
      for (std::size_t j = 0; j < N; ++j) rows_[i][j] += terms[i] * terms[j];
      rows_[i][N] += terms[i] * value;
    }
    squares_ += value * value;
    count_ += 1;
  }

  struct Solution {
    Terms weights{};
    double rms = 0;  ///< Of what is left over.
  };

  Solution solve() const {
    auto rows = rows_;
    std::array<bool, N> is_used{};
    for (std::size_t i = 0; i < N; ++i) {
      is_used[i] = rows[i][i] > 1e-10 * rows_[i][i];
      for (std::size_t j = 0; j < N && is_used[i]; ++j) {
        const double factor = j == i ? 0 : rows[j][i] / rows[i][i];
        for (std::size_t k = 0; k <= N; ++k) rows[j][k] -= factor * rows[i][k];
      }
    }
    Solution solution;
    double left = squares_;
    for (std::size_t i = 0; i < N; ++i) {
      solution.weights[i] = is_used[i] ? rows[i][N] / rows[i][i] : 0;
      left -= solution.weights[i] * rows_[i][N];
    }
    solution.rms = std::sqrt(std::max(left, 0.0) / std::max(count_, 1.0));
    return solution;
  }

 private:
  std::array<std::array<double, N + 1>, N> rows_{};
  double squares_ = 0;
  double count_ = 0;
};

}  // namespace pipefit
