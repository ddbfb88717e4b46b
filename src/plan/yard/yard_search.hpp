#pragma once

#include "core/bound.hpp"
#include "plan/yard/problem.hpp"

namespace pipefit::planning {

/// The best string found, or none if none keeps the seams in their sector. `starts` need not keep the rules.
/// Where every string can be tried, that raises the `floors` of the worst share and the failing welds. A
/// `budget_share` of 1 is a full search.
std::optional<Candidate> search_yard(const Problem& problem, std::span<const Order> starts, Bound& floors,
                                     double budget_share);

/// Each pipe is the one that may come next and fits best.
std::optional<Candidate> lay_greedily(const Problem& problem);

}  // namespace pipefit::planning
