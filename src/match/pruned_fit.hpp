#pragma once

// One pair's fit on the CPU, exact and about a hundred times faster than brute force.
//
// The largest gap over some samples is a lower bound on a rotation's hi-lo, in the same float
// operations. So:
//   1. Bound every rotation from the fixed end's probes.
//   2. Measure the rotation with the least bound, and add its worst sample to every bound: a cutting
//      plane (Kelley, 1960). A few rounds settle most pairs.
//   3. Measure the rotations whose bound can still win, giving up on each at its first wider gap.

#include <string>
#include <vector>

#include "core/hilo.hpp"
#include "match/probes.hpp"

namespace pipefit {

/// Radii that go on round the end past a full turn, so that whole vectors can be read from any sample.
class WrappedProfile {
 public:
  explicit WrappedProfile(std::uint32_t points);

  void assign(Profile profile);
  void assign_mirrored(Profile profile);
  const float* data() const { return radii_.data(); }

 private:
  void wrap(std::size_t length);

  std::size_t points_;
  std::vector<float> radii_;
};

/// Holds scratch memory, so each thread needs its own.
class PrunedFit {
 public:
  explicit PrunedFit(std::uint32_t points);

  Fit operator()(const WrappedProfile& fixed, const Probes& probes, const WrappedProfile& mirrored);

 private:
  std::uint32_t points_;
  std::vector<float> bounds_;
};

/// The instruction set that PrunedFit runs on, such as "AVX2".
std::string simd_level();

}  // namespace pipefit
