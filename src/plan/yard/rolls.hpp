#pragma once

#include "plan/yard/problem.hpp"

namespace pipefit::planning {

/// The order with its score and, under a seam sector, the best rolls found, by dynamic programming along the
/// string. They are no worse in the first key than the `known` ones, if there are any. None if the order
/// breaks a rule, or no rolls keep its seams in the sector.
std::optional<Candidate> lay(const Problem& problem, const Order& order,
                             std::span<const std::uint32_t> known = {});

/// With the score of its order and its rolls, in place of none.
Candidate scored(const Problem& problem, Candidate candidate);

/// The weld into each place; of 0 mm where there is none.
std::vector<Joint> joints_of(const Problem& problem, const Candidate& candidate);

}  // namespace pipefit::planning
