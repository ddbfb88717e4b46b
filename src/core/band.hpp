#pragma once

// The matrix holds all pairs i < j of ends, row by row: the order of SciPy's condensed distances.

#include <cstdint>
#include <span>

#include "core/hilo.hpp"

namespace pipefit {

/// The number of pairs in the rows before `row`.
constexpr std::uint64_t row_start(std::uint64_t row, std::uint64_t ends) {
  return ends * row - row * (row + 1) / 2;
}

constexpr std::uint64_t pair_count(std::uint64_t ends) {
  return ends * (ends - 1) / 2;
}

/// Needs i < j.
constexpr std::uint64_t pair_index(std::uint64_t i, std::uint64_t j, std::uint64_t ends) {
  return row_start(i, ends) + j - i - 1;
}

/// The rows [first, last) of a matrix of `ends` ends.
struct Rows {
  std::uint32_t first = 0;
  std::uint32_t last = 0;
  std::uint32_t ends = 0;

  constexpr std::uint32_t count() const { return last - first; }
  constexpr std::uint64_t first_pair() const { return row_start(first, ends); }
  constexpr std::uint64_t pairs() const { return row_start(last, ends) - first_pair(); }

  /// The share of the matrix's pairs that these rows and all before them hold.
  constexpr double progress() const {
    return static_cast<double>(row_start(last, ends)) / static_cast<double>(pair_count(ends));
  }
};

/// Finished rows in host memory, in matrix order.
struct Band {
  Rows rows;
  std::span<const float> hilo;
  std::span<const Step> steps;

  /// Needs i < j, and row i in the band.
  Fit at(std::uint32_t i, std::uint32_t j) const {
    const std::uint64_t index = pair_index(i, j, rows.ends) - rows.first_pair();
    return {hilo[index], steps[index]};
  }
};

}  // namespace pipefit
