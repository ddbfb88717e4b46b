#pragma once

// Mending a string whose marks are painted. docs/line.md gives the order in which mends are ranked.

#include <stop_token>

#include "core/pair_source.hpp"
#include "plan/mend/damage.hpp"
#include "plan/stalks.hpp"

namespace pipefit {

struct Mend {
  String string;
  /// The narrower side of the narrowest window of the welds that it touches; none if one fails, or there are
  /// none.
  std::optional<double> least_window_deg;
};

/// Finding a larger lot's partners would take longer than its mend, which then asks for none.
inline bool mends_without_partners(const Lot& lot) {
  return lot.pipes() > 1000;
}

/// Up to five different mends that keep the rules, the best first. The `present` string must be open, and the
/// yard have two usable pipes. Throws Cancelled.
std::vector<Mend> find_mends(const Rules& rules, PairSource& pairs, const String& present,
                             const Damage& damage, const StalkCutter& cutter,
                             const std::stop_token& stop = {});

/// What the facts alone leave of a string: its first section, and then its other usable pipes as they lie,
/// with the gaps closed. It may break rules. Throws InputError if it cannot be cut into its stalks.
String closed_up(const Rules& rules, const String& present, const StalkCutter& cutter);

}  // namespace pipefit
