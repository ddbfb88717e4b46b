#pragma once

// One pair's fit on the CPU, exact and about a hundred times faster than brute force.
//
// The largest gap over some samples is a lower bound on a rotation's hi-lo, in the same float
// operations. So:
//   1. Bound every rotation from the fixed end's probes.
//   2. Measure the rotation with the least bound, and add its worst sample to every bound: a cutting
//      plane (Kelley, 1960). A few rounds settle most pairs.
//   3. Measure the rotations whose bound can still win, giving up on each at its first wider gap.
//
// With a miss, gaps are taken to the mirrored end's least and greatest radius nearby. A forbidden rotation
// has an infinite bound.

#include <string>
#include <vector>

#include "core/pair_rule.hpp"
#include "match/probes.hpp"

namespace pipefit {

/// Radii that go on round the end past a full turn, so that whole vectors can be read from any sample.
struct FixedEnd {
  explicit FixedEnd(std::uint32_t points);
  void assign(Profiles profiles, End its_end);

  End end;
  std::vector<float> radii;
};

/// The same, mirrored, for two turns.
struct MirroredEnd {
  MirroredEnd(std::uint32_t points, std::uint32_t its_miss_steps);
  void assign(Profiles profiles, End its_end);

  std::uint32_t miss_steps;
  End end;
  std::vector<float> least;     ///< Within the miss of each sample.
  std::vector<float> greatest;  ///< Empty without a miss.
};

/// Holds scratch memory, so each thread needs its own.
class PrunedFit {
 public:
  PrunedFit(std::uint32_t points, const PairRule& rule);

  Fit operator()(const FixedEnd& fixed, const Probes& probes, const MirroredEnd& mirrored);
  /// By brute force; see PairSource::curve().
  void curve(const FixedEnd& fixed, const MirroredEnd& mirrored, std::span<float> hilos);

 private:
  float* aligned_bounds();

  std::uint32_t points_;
  PairRule rule_;
  std::vector<float> bounds_;
};

/// The instruction set that PrunedFit runs on, such as "AVX2".
std::string simd_level();

}  // namespace pipefit
