#pragma once

// Lots built to break pruning, and a check of a whole matrix against the definition.

#include <gtest/gtest.h>

#include <algorithm>

#include "core/generate.hpp"
#include "core/random.hpp"
#include "match/engine.hpp"

namespace pipefit::testing {

/// Ends of eight kinds in turn, so that every kind meets every other.
inline Lot awkward_lot(std::uint32_t pipes, std::uint32_t points, std::uint64_t seed) {
  Lot lot = generate_lot({Model::seamless, pipes, points, seed});
  Random random(seed);
  for (std::uint32_t end = 0; end < lot.ends(); ++end) {
    const auto radii = std::span(lot.radii).subspan(std::size_t{end} * points, points);
    switch ((end + seed) % 8) {
      case 0:  // A perfect circle: every rotation ties.
        std::ranges::fill(radii, 140.0F);
        break;
      case 1:  // One spike, which most sets of samples miss.
        std::ranges::fill(radii, 140.0F);
        radii[random.below(points)] = 141;
        break;
      case 2:  // A duplicate, turned.
        std::ranges::rotate_copy(lot.profile({end / 2}),
                                 lot.profile({end / 2}).begin() + (end > 0 ? random.below(points) : 0),
                                 radii.begin());
        break;
      case 3:  // Three levels: exact ties all over.
        for (float& radius : radii) radius = 140 + 0.25F * static_cast<float>(random.below(3));
        break;
      case 4:  // A repeating pattern: exact ties in windows far apart.
        for (std::size_t k = points / 4; k < points; ++k) radii[k] = radii[k - points / 4];
        break;
      case 5:  // Radii from 0.001 to 100,000, whose differences round.
        for (float& radius : radii) radius = static_cast<float>(std::pow(10, random.uniform(-3, 5)));
        break;
      case 6:  // Noise, which prunes worst.
        for (float& radius : radii) radius = static_cast<float>(random.uniform(139, 141));
        break;
      default:  // Smooth and lopsided, as generated.
        break;
    }
  }
  return lot;
}

inline std::vector<Fit> matrix_of(Engine& engine, const Lot& lot, const PairRule& rule = {}) {
  std::vector<Fit> fits;
  engine.match(lot, {.rule = rule, .sink = [&](FinishedBand& finished) {
                       const Band band = finished.on_host();
                       EXPECT_EQ(band.rows.first_pair(), fits.size());
                       for (std::size_t k = 0; k < band.hilo.size(); ++k)
                         fits.push_back({band.hilo[k], band.steps[k]});
                     }});
  return fits;
}

inline ::testing::AssertionResult same_fits(const std::vector<Fit>& fits, const std::vector<Fit>& expected) {
  if (fits.size() != expected.size()) return ::testing::AssertionFailure() << fits.size() << " pairs";
  const auto [fit, right] = std::ranges::mismatch(fits, expected);
  if (fit == fits.end()) return ::testing::AssertionSuccess();
  return ::testing::AssertionFailure() << "pair " << fit - fits.begin() << " is " << fit->hilo << " at step "
                                       << fit->step << ", not " << right->hilo << " at " << right->step;
}

}  // namespace pipefit::testing
