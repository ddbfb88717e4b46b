#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <span>

namespace pipefit {

/// Of many hi-lo values. The sum is kept in whole numbers, so it is the same in any order and on any engine.
struct Totals {
  float least = INFINITY;  ///< mm
  float most = 0;
  std::uint64_t count = 0;
  std::uint64_t whole_mm = 0;
  std::uint64_t parts = 0;  ///< Of 2^-32 mm.

  void add(const Totals& other) {
    *this = {std::min(least, other.least), std::max(most, other.most), count + other.count,
             whole_mm + other.whole_mm, parts + other.parts};
  }

  void add(std::span<const float> hilos) {
    Totals sum;
    for (const float hilo : hilos) {
      const auto whole = static_cast<std::int64_t>(hilo);
      sum.add({hilo, hilo, 1, static_cast<std::uint64_t>(whole),
               static_cast<std::uint32_t>((hilo - static_cast<float>(whole)) * 0x1p32F)});
    }
    add(sum);
  }

  double mean() const {
    return (static_cast<double>(whole_mm) + static_cast<double>(parts) * 0x1p-32) /
           static_cast<double>(count);
  }

  friend bool operator==(const Totals&, const Totals&) = default;
};

}  // namespace pipefit
