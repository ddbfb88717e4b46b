#pragma once

// One pair's fit on the CPU, exact and a hundred times or more faster than brute force.
//
// The largest gap over some samples is a lower bound on a rotation's hi-lo. Bounds are 16-bit levels, which
// err to the safe side; every result is measured in floats. So:
//   1. Bound every rotation from the fixed end's probes.
//   2. Measure the rotation with the least bound, and add its worst sample to every bound: a cutting
//      plane (Kelley, 1960). A few rounds settle most pairs.
//   3. Measure the rotations whose bound can still win, giving up on each at its first wider gap.
//
// With a miss, gaps are taken to the mirrored end's least and greatest radius nearby. A forbidden rotation
// has the highest bound there is.

#include <string>

#include "core/pair_rule.hpp"
#include "match/mirrored_end.hpp"

namespace pipefit {

/// One thread's means of fitting the ends of a lot.
class PrunedFit {
 public:
  PrunedFit(Profiles profiles, const PairRule& rule) : profiles_(profiles), rule_(rule) {}

  /// A turn's rotations come in this many blocks or fewer, of block_of() each.
  static constexpr std::size_t blocks = 64;
  static constexpr std::size_t block_of(std::size_t points) { return (points + blocks - 1) / blocks; }

  struct Pair {
    End fixed;
    const Probes* probes = nullptr;  ///< The fixed end's.
    const MirroredEnd* mirrored = nullptr;
    std::uint64_t open_blocks = UINT64_MAX;  ///< As bits. The others are known to be beyond the limit.
  };
  /// Each step of a fit waits for the one before, so pairs that take turns are fitted sooner.
  static constexpr std::size_t most_at_once = 8;

  /// For the limit, see PairSource::fit_within().
  void operator()(std::span<const Pair> pairs, std::span<Fit> fits, float limit = INFINITY) const;
  /// By brute force; see PairSource::curve().
  void curve(End fixed, const MirroredEnd& mirrored, std::span<float> hilos) const;

  /// No fit within `limit` has wider gaps than this, before the scan error is added.
  float widest_gap(float limit) const { return limit * (1 + 0x1p-21F) - rule_.scan_error_mm; }

 private:
  Profiles profiles_;
  PairRule rule_;
};

/// The instruction set that PrunedFit runs on, such as "AVX2".
std::string simd_level();

}  // namespace pipefit
