#pragma once

// Each function throws Cancelled.

#include <stop_token>

#include "core/bound.hpp"
#include "core/pair_source.hpp"
#include "plan/search/effort.hpp"

namespace pipefit {

struct Solution {
  String string;
  Bound bound;
};

/// Orders the rack around the sections, which keep their places and stalks in the `present` string. The
/// result depends on the arguments alone. With only_passing and no weld that passes, the string has no welds.
///
/// The options must have passed check_sort(). Throws NoPlan, and InputError if the string cannot be cut into
/// its stalks. A quick estimate starts from the present string.
Solution sort_string(const Rules& rules, PairSource& pairs, const String& present,
                     const Searching& searching = {});

/// A bound on the welds that are still to be made, no lower than the one that is `known` under the same
/// rules.
Bound bound_string(const Rules& rules, PairSource& pairs, const String& string, Bound known,
                   const std::stop_token& stop = {});

/// No string under the rules fails fewer of the welds that are still to be made, without counterbores.
std::uint32_t fewest_failing_welds(const Rules& rules, PairSource& pairs, const std::stop_token& stop);

}  // namespace pipefit
