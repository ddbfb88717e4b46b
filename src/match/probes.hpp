#pragma once

#include <array>
#include <cstdint>

#include "core/lot.hpp"

namespace pipefit {

/// The few samples of an end from which every rotation's hi-lo is first bounded. Any samples give a true
/// bound; the highest and the lowest of each sector give a high one.
struct Probes {
  static constexpr std::size_t sectors = 16;

  /// The highest samples come first, then the lowest; of each, those that stand out most.
  std::array<std::uint16_t, 2 * sectors> samples{};
  /// In mm, below the greatest radius or above the least.
  std::array<float, 2 * sectors> shortfalls{};
  float least = 0;  ///< Of the whole profile.
  float greatest = 0;
};

Probes choose_probes(Profile profile);

}  // namespace pipefit
