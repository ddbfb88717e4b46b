#pragma once

// The end of a pair that turns, in floats for measuring and in 16-bit levels for bounding.
//
// No rotation's hi-lo is below the pair's floor: the larger of the gaps between the two greatest and between
// the two least radii. None is above the floor by more than the range of this end's radii. So levels count
// from the floor in parts of that range, and no size or shape of the other end can overflow them.

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <vector>

#include "match/probes.hpp"

namespace pipefit {

using Level = std::int16_t;
inline constexpr Level top_level = 32'000;

/// Its vectors go on for two turns and this much, so that whole SIMD vectors can be read from any sample.
inline constexpr std::size_t overhang = 64;

/// Repeats the first `points` values to the end.
template <typename Value>
void wrap(std::span<Value> values, std::size_t points) {
  for (std::size_t done = points; done < values.size(); done *= 2)
    std::memcpy(&values[done], values.data(), std::min(done, values.size() - done) * sizeof(Value));
}

/// Each value becomes the pick of the `width` that start there. The runs that are known double in length with
/// every pass. Needs `points + width` wrapped values.
template <typename Value, typename Pick>
void spread(std::span<Value> values, std::size_t points, std::size_t width, Pick pick) {
  for (std::size_t known = 1; known < width;) {
    const std::size_t ahead = std::min(known, width - known);
    known += ahead;
    for (std::size_t k = 0; k < points + width - known; ++k) values[k] = pick(values[k], values[k + ahead]);
  }
  wrap(values, points);
}

struct MirroredEnd {
  MirroredEnd(std::uint32_t its_points, std::uint32_t its_miss_steps);
  void assign(Profiles profiles, End its_end);
  /// The half of `levels` that faces the other end's high or low samples.
  std::span<const Level> levels_against(bool is_low) const {
    return std::span(levels).subspan(static_cast<std::size_t>(is_low) * least.size(), least.size());
  }

  std::uint32_t points;
  std::uint32_t miss_steps;
  End end;
  std::vector<float> least;     ///< Within the miss of each sample.
  std::vector<float> greatest;  ///< Empty without a miss.
  float low = 0, high = 0;      ///< Of all its radii.
  float levels_per_mm = 0;
  /// How far `least` is above `low`, and after those how far `greatest` is below `high`.
  std::vector<Level> levels;
};

/// A fixed end's gaps to a mirrored one, as levels. A gap's level is its probe's less the facing one.
class Gauge {
 public:
  Gauge(const Probes& fixed, const MirroredEnd& mirrored)
      : floor_(std::max(std::abs(fixed.greatest - mirrored.high), std::abs(fixed.least - mirrored.low))),
        levels_per_mm_(mirrored.levels_per_mm),
        peaks_{clamped(fixed.greatest - mirrored.low - floor_),
               clamped(mirrored.high - fixed.least - floor_)} {}

  float floor() const { return floor_; }
  /// The level, not yet whole, of the fixed end's greatest or least radius as a probe.
  float peak(bool is_low) const { return peaks_[is_low ? 1 : 0]; }
  Level probe(bool is_low, float shortfall) const {
    return static_cast<Level>(std::max(static_cast<int>(peak(is_low) - clamped(shortfall)), 0));
  }
  std::array<Level, 2 * Probes::sectors> levels_of(const Probes& probes) const {
    std::array<Level, 2 * Probes::sectors> levels{};
    for (std::size_t k = 0; k < Probes::sectors; ++k) levels[k] = probe(false, probes.shortfalls[k]);
    for (std::size_t k = Probes::sectors; k < levels.size(); ++k)
      levels[k] = probe(true, probes.shortfalls[k]);
    return levels;
  }
  /// A gap of a higher level is above `hilo`, whatever was rounded on the way.
  Level ceiling(float hilo) const { return static_cast<Level>(clamped(hilo * (1 + 0x1p-21F) - floor_) + 2); }
  /// A gap of this level is no less than this many mm.
  float bound_mm(Level level) const {
    return (floor_ + static_cast<float>(level - 2) / levels_per_mm_) * (1 - 0x1p-21F);
  }

 private:
  /// By the float's bits: compilers branch on floats, and these branches cannot be predicted.
  float clamped(float mm) const {
    constexpr auto top = std::bit_cast<std::int32_t>(float{top_level});
    return std::bit_cast<float>(std::min(std::max(std::bit_cast<std::int32_t>(mm * levels_per_mm_), 0), top));
  }

  float floor_;
  float levels_per_mm_;
  std::array<float, 2> peaks_;
};

}  // namespace pipefit
