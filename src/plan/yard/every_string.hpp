#pragma once

#include <functional>

#include "plan/yard/problem.hpp"

namespace pipefit::planning {

struct Exhausted {
  bool complete = false;  ///< False if it ran out of room.
  /// The fewest failing welds, then the fewest cuts, then the least sum.
  std::optional<Candidate> found;
};

/// Tries every string of which each beginning has a score that is `wanted`, by dynamic programming over the
/// pipes used, the free end, the turns and the roll. Without `rolling` it ignores the seam sector. The test
/// may look at the failing welds and the cuts, and may cap the worst share, but looks at no sum.
Exhausted try_every_string(const Problem& problem, const std::function<bool(const Score&)>& wanted,
                           bool rolling, std::uint32_t most_states);

}  // namespace pipefit::planning
