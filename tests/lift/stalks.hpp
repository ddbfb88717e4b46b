#pragma once

#include <gtest/gtest.h>

// Set-ups that the lift tests share. Inside a test, write lift::Setup: GoogleTest reserves the bare name.

#include <cmath>
#include <utility>
#include <vector>

#include "core/random.hpp"
#include "lift/setup.hpp"

namespace pipefit::lift {

inline constexpr double pipe_m = 12.2;

inline Support skid(double at_m) {
  return {SupportKind::skid, at_m};
}
inline Support clamp(double at_m) {
  return {SupportKind::clamp, at_m};
}
inline Support hook(double at_m, double height_m) {
  return {SupportKind::hook, at_m, height_m};
}

/// Of 609.6 x 12.7 mm pipe.
inline Setup stalk(std::size_t pipes, std::vector<Support> supports) {
  return {.pipe_lengths_m = std::vector(pipes, pipe_m), .supports = std::move(supports)};
}

inline void expect_close(double value, double expected, double share = 1e-3) {
  EXPECT_NEAR(value, expected, share * std::abs(expected));
}

/// Any size of pipe, on supports of every kind, some as close together as they may be.
inline Setup random_stalk(Random& random) {
  const auto over_decades = [&](double low, double high) {
    return low * std::pow(high / low, random.uniform());
  };
  Setup setup{.outside_diameter_m = over_decades(0.03, 2), .ground_bears = random.below(2) == 0};
  setup.wall_m = setup.outside_diameter_m / over_decades(3, 100);
  setup.skid_height_m = random.below(3) == 0 ? 0 : over_decades(0.001, 1);
  setup.pipe_lengths_m.assign(1 + random.below(12), over_decades(0.5, 20));
  const double length = length_of(setup);
  const double lift = over_decades(1e-4, 0.1) * length;
  for (double at = random.below(2) * random.uniform(0, length / 2); at <= length;) {
    const auto kind = random.below(12);
    setup.supports.push_back(kind == 0 ? clamp(at) : kind < 4 ? hook(at, random.uniform(0, lift)) : skid(at));
    at += min_gap_m + (random.below(6) == 0 ? 0 : random.uniform(0, length / 3));
  }
  return setup;
}

}  // namespace pipefit::lift
