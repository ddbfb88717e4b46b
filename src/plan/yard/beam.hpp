#pragma once

// A beam search along the string, which serves every rule at once. A state is the pipes used, the free end,
// the turns made and the roll. Each end has a price that is paid back when it is welded, so hard ends are
// placed early.

#include <functional>

#include "plan/yard/pricing.hpp"

namespace pipefit::planning {

/// For each node, the others worth trying next when any pipe can be reached, nearest first.
using Shortlists = std::vector<std::vector<Node>>;
Shortlists make_shortlists(const Problem& problem);

/// The best string that one pass finds, if any. It keeps the rules, but its rolls have not been improved.
std::optional<Candidate> run_beam(const Problem& problem, const Shortlists& shortlists,
                                  const Pricing& pricing, std::span<const float> prices, std::uint32_t width);

/// Of a pass that drops no state.
struct Exhausted {
  bool complete = false;           ///< False if it ran out of room.
  std::optional<Candidate> found;  ///< The fewest failing welds, if those count, and then the least sum.
};

/// Tries every string of which each beginning has a score that is `wanted`. Without `rolling` it ignores the
/// seam sector. The test may look at the failing count, or else at the worst share, but at no sum.
Exhausted try_every_string(const Problem& problem, const std::function<bool(const Score&)>& wanted,
                           bool rolling, std::uint32_t most_states);

}  // namespace pipefit::planning
