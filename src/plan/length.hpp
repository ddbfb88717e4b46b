#pragma once

// Strings whose count of pipes follows from what is found: each is sorted for one count after another.

#include <functional>

#include "plan/planner.hpp"

namespace pipefit::planning {

using SortOf = std::function<Solution(const Rules&)>;

/// The rules for a string of so many pipes, with no other demand on its length.
Rules keeping(const Rules& rules, std::uint32_t pipes);

/// A string that reaches the options' length, or has every usable pipe. It would not reach it without its
/// last pipe, unless that or an end item is bound to its place and no shorter string was found that does.
Solution sort_to_length(const Rules& rules, const SortOf& sort);

/// The longest string found whose welds all pass once they are counterbored. It has no welds if none does.
Solution sort_until_all_pass(const Rules& rules, const SortOf& sort);

}  // namespace pipefit::planning
