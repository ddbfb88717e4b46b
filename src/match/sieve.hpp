#pragma once

// Two lower bounds on a pair's fit, whose cost does not depend on the point count.
//
//   1. No rotation beats the pairing of the two ends' sorted radii, so the gap at any rank is a bound.
//   2. A wedge (Keogh and others, 2006) is the most lenient radius that faces a sample during a block of
//      rotations. Probes against wedges bound all the blocks at once.

#include <atomic>

#include "match/pruned_fit.hpp"

namespace pipefit {

/// A level in 8 bits, so that a vector holds twice as many.
using Coarse = std::uint8_t;
inline constexpr Level levels_in_coarse = 128;

/// A lot's ends by rising median radius, with what the bounds need of each. A place counts in that order.
struct EndIndex {
  static constexpr std::array<double, 8> ranks{0.5, 0.18, 0.82, 0.04, 0.96, 0.33, 0, 1};
  static constexpr std::size_t blocks = PrunedFit::blocks;

  struct Entry {
    Probes probes;
    std::array<std::uint16_t, 2 * Probes::sectors> wedges{};  ///< Where each probe's lie in a Sieve.
    End end;
  };

  EndIndex(Profiles profiles, unsigned threads);

  std::vector<Entry> entries;                          ///< By place.
  std::vector<std::uint32_t> places;                   ///< By End::index.
  std::array<std::vector<float>, ranks.size()> radii;  ///< At each rank, by place. The median comes first.
};

/// Finds the ends that may fit one end within a limit.
class Sieve {
 public:
  struct Candidate {
    float bound = 0;  ///< mm, without the scan error.
    std::uint32_t place = 0;
    std::uint64_t open_blocks = 0;  ///< As bits, those of rotations whose own bound is within the limit.
  };

  Sieve(const EndIndex& index, const MirroredEnd& mirrored);

  /// Adds those at the places [first, last) whose bound is at most `widest_gap`, and returns how many had to
  /// be probed. It leaves out those whose `settled` gap, by place, is wider; that list may be empty.
  std::size_t add_candidates(std::size_t first, std::size_t last, float widest_gap,
                             std::span<const std::atomic<float>> settled,
                             std::vector<Candidate>& candidates) const;

 private:
  const EndIndex& index_;
  const MirroredEnd& mirrored_;
  std::vector<Coarse> wedges_;
};

}  // namespace pipefit
