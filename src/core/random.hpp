#pragma once

#include <cmath>
#include <cstdint>
#include <numbers>

namespace pipefit {

/// SplitMix64 (Steele, Lea and Flood, 2014) with its own distributions: those of the standard library
/// differ between implementations, and a seed must mean the same everywhere.
class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(seed) {}

  std::uint64_t bits() {
    std::uint64_t z = state_ += 0x9E3779B97F4A7C15;
    z = (z ^ (z >> 30)) * 0xBF58476D1CE4E5B9;
    z = (z ^ (z >> 27)) * 0x94D049BB133111EB;
    return z ^ (z >> 31);
  }
  /// In [0, count).
  std::uint32_t below(std::uint64_t count) { return static_cast<std::uint32_t>(bits() % count); }
  /// In [low, high).
  double uniform(double low = 0, double high = 1) {
    return low + (high - low) * static_cast<double>(bits() >> 11) * 0x1p-53;
  }
  double angle() { return uniform(0, 2 * std::numbers::pi); }
  double rayleigh(double scale) { return scale * std::sqrt(-2 * std::log(1 - uniform())); }
  double normal(double deviation) {
    const double radius = rayleigh(deviation);
    return radius * std::cos(angle());
  }

 private:
  std::uint64_t state_;
};

}  // namespace pipefit
