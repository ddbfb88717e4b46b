#pragma once

// What-if lots by their definition, in double and with none of the product's code.

#include <algorithm>
#include <cmath>
#include <complex>
#include <numbers>
#include <numeric>

#include "core/lot.hpp"

namespace pipefit::testing {

struct Wish {
  double ovality = 1, scatter = 1, filter_upr = INFINITY, mark_error_deg = 0;
};

/// Each end goes through the whole Fourier transform and back.
inline Lot reshaped_lot(Lot lot, const Wish& wish) {
  const int points = static_cast<int>(lot.points);
  const double lot_mean =
      std::accumulate(lot.radii.begin(), lot.radii.end(), 0.0) / static_cast<double>(lot.radii.size());
  std::vector<std::complex<double>> roots(points);
  for (int k = 0; k < points; ++k) roots[k] = std::polar(1.0, 2 * std::numbers::pi * k / points);
  for (std::size_t end = 0; end < lot.ends(); ++end) {
    const auto profile = std::span(lot.radii).subspan(end * points, points);
    std::vector<double> made(points);
    for (int term = 0; term < points; ++term) {
      std::complex<double> part;
      for (int k = 0; k < points; ++k)
        part += double{profile[k]} / points * std::conj(roots[term * k % points]);
      const int lobes = std::min(term, points - term);
      if (lobes == 0) part = lot_mean + wish.scatter * (part.real() - lot_mean);
      if (lobes == 2) part *= wish.ovality;
      part *= std::pow(0.5, std::pow(lobes / wish.filter_upr, 2));
      for (int k = 0; k < points; ++k) made[k] += (part * roots[term * k % points]).real();
    }
    std::ranges::transform(made, profile.begin(), [](double radius) { return static_cast<float>(radius); });
  }
  return lot;
}

/// The least hi-lo that a crew can count on, for every two of the first ends, by brute force.
inline std::vector<std::vector<double>> wished_matrix(const Lot& scanned, const Wish& wish,
                                                      std::uint32_t pipes) {
  const Lot lot = reshaped_lot(scanned, wish);
  const int points = static_cast<int>(lot.points),
            miss = static_cast<int>(std::ceil(wish.mark_error_deg * points / 360));
  const std::uint32_t ends = 2 * pipes;
  std::vector matrix(ends, std::vector<double>(ends, INFINITY));
  for (std::uint32_t a = 0; a < ends; ++a)
    for (std::uint32_t b = a / 2 * 2 + 2; b < ends; ++b) {
      const float *fixed = lot.profile({a}).data(), *loose = lot.profile({b}).data();
      std::vector<float> curve(points);
      for (int turn = 0; turn < points; ++turn)
        for (int k = 0; k < points; ++k)
          curve[turn] = std::max(curve[turn], std::abs(fixed[k] - loose[(turn - k + points) % points]));
      for (int turn = 0; turn < points; ++turn) {
        float worst = 0;
        for (int by = -miss; by <= miss; ++by) worst = std::max(worst, curve[(turn + by + points) % points]);
        matrix[a][b] = matrix[b][a] = std::min<double>(matrix[a][b], worst);
      }
    }
  return matrix;
}

/// Floats of 140 mm are 0.000015 apart, and the product rounds otherwise than this does.
inline constexpr double reshaping_slack_mm = 1e-4;

/// The fewest and the most pairs that may pass, given that slack.
inline std::pair<int, int> passing_range(const std::vector<std::vector<double>>& matrix, double limit_mm) {
  std::pair<int, int> range;
  for (std::size_t a = 0; a < matrix.size(); ++a)
    for (std::size_t b = 0; b < a; ++b) {
      range.first += matrix[a][b] <= limit_mm - reshaping_slack_mm ? 1 : 0;
      range.second += matrix[a][b] <= limit_mm + reshaping_slack_mm ? 1 : 0;
    }
  return range;
}

/// Over all open strings of up to about 14 pipes: for each set of pipes, the best that ends at each end.
inline double least_worst_weld(const std::vector<std::vector<double>>& matrix) {
  const std::size_t ends = matrix.size();
  std::vector best(std::size_t{1} << ends / 2, std::vector<double>(ends, INFINITY));
  for (std::size_t end = 0; end < ends; ++end) best[std::size_t{1} << end / 2][end] = 0;
  for (std::size_t used = 1; used < best.size(); ++used)
    for (std::size_t free = 0; free < ends; ++free)
      for (std::size_t next = 0; next < ends; ++next)
        if (const std::size_t more = used | std::size_t{1} << next / 2; more != used)
          best[more][next ^ 1U] =
              std::min(best[more][next ^ 1U], std::max(best[used][free], matrix[free][next]));
  return std::ranges::min(best.back());
}

}  // namespace pipefit::testing
