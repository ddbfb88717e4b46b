#pragma once

#include "plan/yard/problem.hpp"

namespace pipefit::planning {

/// What no string of a problem can beat.
struct Floors {
  double worst_share = 0;
  std::uint32_t failing = 0;
};

/// The best string found, or none if none keeps the seams in their sector. `starts` need not keep the rules.
/// Where every string can be tried, that raises the floors. A `budget_share` of 1 is a full search.
std::optional<Candidate> search_yard(const Problem& problem, std::span<const Order> starts, Floors& floors,
                                     double budget_share);

/// Each pipe is the one that may come next and fits best.
std::optional<Candidate> lay_greedily(const Problem& problem);

}  // namespace pipefit::planning
