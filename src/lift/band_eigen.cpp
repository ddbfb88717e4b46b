#include "lift/band_eigen.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <limits>
#include <numeric>

#include "core/errors.hpp"
#include "core/random.hpp"

namespace pipefit::lift {
namespace {

using Vector = std::vector<double>;

constexpr std::size_t reach = 3;  ///< Of the band, from the diagonal.

/// Eigenvalues are bisected to this share of themselves. Each inverse iteration then shrinks the modes
/// outside the cluster by tolerance / cluster_width, and those inside are projected out.
constexpr double tolerance = 1e-7;
constexpr double cluster_width = 1e-3;
constexpr int inverse_iterations = 3;

/// K - σM = LDLᵀ.
class ShiftedFactors {
 public:
  ShiftedFactors(const BandMatrix& stiffness, const BandMatrix& mass)
      : stiffness_(stiffness), mass_(mass), rows_(mass.size() + reach) {}

  /// Returns how many eigenvalues are below `shift`, by Sylvester's law of inertia.
  std::size_t factor(double shift) {
    std::size_t below = 0;
    for (std::size_t i = 0; i < mass_.size(); ++i) {
      const auto entry = [&](std::size_t k) { return stiffness_[i][k] - shift * mass_[i][k]; };
      const auto above = [&](std::size_t k) -> const auto& { return rows_[i + reach - k]; };
      const double third = entry(3);
      const double second = entry(2) - third * above(2)[1];
      const double first = entry(1) - third * above(1)[2] - second * above(1)[1];
      auto& row = rows_[i + reach];
      row = {0, first * above(1)[0], second * above(2)[0], third * above(3)[0]};
      double pivot = entry(0) - third * row[3] - second * row[2] - first * row[1];
      if (pivot == 0) pivot = std::numeric_limits<double>::epsilon() * stiffness_[i][0];
      row[0] = 1 / pivot;
      below += pivot < 0 ? 1 : 0;
    }
    return below;
  }

  Vector solve(Vector x) const {
    for (std::size_t i = 0; i < x.size(); ++i)
      for (std::size_t k = std::min(i, reach); k > 0; --k) x[i] -= rows_[i + reach][k] * x[i - k];
    for (std::size_t i = x.size(); i-- > 0;) {
      x[i] *= rows_[i + reach][0];
      for (std::size_t k = std::min(x.size() - 1 - i, reach); k > 0; --k)
        x[i] -= rows_[i + k + reach][k] * x[i + k];
    }
    return x;
  }

 private:
  const BandMatrix& stiffness_;
  const BandMatrix& mass_;
  BandMatrix rows_;  ///< L with 1/D for its diagonal, after `reach` rows of zeros.
};

Vector times(const BandMatrix& matrix, const Vector& x) {
  Vector product(x.size());
  for (std::size_t i = 0; i < x.size(); ++i) {
    product[i] = matrix[i][0] * x[i];
    for (std::size_t k = 1; k <= std::min(i, reach); ++k) {
      product[i] += matrix[i][k] * x[i - k];
      product[i - k] += matrix[i][k] * x[i];
    }
  }
  return product;
}

double dot(const Vector& a, const Vector& b) {
  return std::transform_reduce(a.begin(), a.end(), b.begin(), 0.0);
}

Vector bisect_eigenvalues(ShiftedFactors& factors, std::size_t count, const std::stop_token& stop) {
  Vector low(count, 1e-30);
  Vector high(count, 1e30);
  for (std::size_t mode = 0; mode < count; ++mode) {
    throw_if_cancelled(stop);
    while (high[mode] > low[mode] * (1 + tolerance)) {
      const double shift = std::sqrt(low[mode] * high[mode]);
      const std::size_t below = factors.factor(shift);
      for (std::size_t other = mode; other < count; ++other) {
        if (other < below)
          high[other] = std::min(high[other], shift);
        else
          low[other] = std::max(low[other], shift);
      }
    }
  }
  std::ranges::sort(low);  // Rounding may have swapped equals.
  return low;
}

}  // namespace

std::vector<Eigenpair> lowest_eigenpairs(const BandMatrix& stiffness, const BandMatrix& mass,
                                         std::size_t count, const std::stop_token& stop) {
  assert(stiffness.size() == mass.size() && count <= mass.size());
  ShiftedFactors factors(stiffness, mass);
  Random random(1);
  std::vector<Eigenpair> pairs;
  for (const double value : bisect_eigenvalues(factors, count, stop)) {
    throw_if_cancelled(stop);
    // Right on a repeated eigenvalue, rounding would let one of its modes swamp the others.
    factors.factor(value * (1 - tolerance));
    Vector x(mass.size());
    for (double& entry : x) entry = random.uniform(-1, 1);
    for (int iteration = 0; iteration < inverse_iterations; ++iteration) {
      x = factors.solve(times(mass, x));
      const Vector weighted = times(mass, x);
      for (std::size_t other = 0; other < pairs.size(); ++other) {
        // The two lowest may be nearly rigid swings, whose eigenvalues rounding blurs.
        if (other >= 2 && pairs[other].value < value * (1 - cluster_width)) continue;
        const double overlap = dot(weighted, pairs[other].vector);
        for (std::size_t i = 0; i < x.size(); ++i) x[i] -= overlap * pairs[other].vector[i];
      }
      const double scale = 1 / std::sqrt(dot(x, times(mass, x)));
      for (double& entry : x) entry *= scale;
    }
    pairs.push_back({value, std::move(x)});
  }
  return pairs;
}

}  // namespace pipefit::lift
