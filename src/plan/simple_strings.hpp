#pragma once

// What a plan is compared with. Each function throws Cancelled.

#include <stop_token>

#include "core/pair_source.hpp"
#include "core/rules.hpp"

namespace pipefit {

/// Whether the rules ask for more than the least worst weld of a stock.
bool needs_yard_search(const Rules& rules);

/// Open strings of so many pipes: in delivery order at rotation 0, the same at the best rotations, and in
/// greedy order. One that cannot keep the rules is left out. The yard must have no sections.
std::array<std::optional<String>, 3> simple_strings(const Rules& rules, PairSource& pairs,
                                                    std::uint32_t pipes, const std::stop_token& stop);

/// By how many pipes the string was found to need shortening for every weld still to be made to pass; 0 if a
/// better order is enough. None if no weld passes, if no such ring was found, or under rules that depend on
/// the place. Costs about as much as a plan.
std::optional<std::uint32_t> pipes_to_set_aside(const Rules& rules, PairSource& pairs, const String& string,
                                                const std::stop_token& stop = {});

}  // namespace pipefit
