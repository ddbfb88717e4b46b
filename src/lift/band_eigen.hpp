#pragma once

#include <array>
#include <stop_token>
#include <vector>

namespace pipefit::lift {

/// A symmetric matrix of beam elements: `band[i][k]` is the entry at row i and column i - k.
using BandMatrix = std::vector<std::array<double, 4>>;

struct Eigenpair {
  double value = 0;
  std::vector<double> vector;  ///< xᵀMx = 1.
};

/// The lowest `count` solutions of Kx = λMx, ascending, for positive definite K and M. Throws Cancelled.
///
/// Equal spans crowd their frequencies together, and clamps or symmetry repeat them exactly, which a Lanczos
/// iteration can miss. Bisection on the inertia of K - σM counts every one, and with inverse iteration for
/// the vectors a mode costs time in proportion to the length of the beam.
std::vector<Eigenpair> lowest_eigenpairs(const BandMatrix& stiffness, const BandMatrix& mass,
                                         std::size_t count, const std::stop_token& stop);

}  // namespace pipefit::lift
