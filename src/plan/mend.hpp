#pragma once

// Mending a string whose marks are painted. docs/line.md gives the order in which mends are ranked.

#include <stop_token>
#include <vector>

#include "core/pair_source.hpp"
#include "plan/mend/damage.hpp"

namespace pipefit {

struct Mend {
  Plan plan;
  /// The narrower side of the narrowest window of the welds that it touches; none if one fails, or there are
  /// none.
  std::optional<double> least_window_deg;
};

/// Finding a larger lot's partners would take longer than its mend, which then asks for none.
inline bool mends_without_partners(const Lot& lot) {
  return lot.pipes() > 1000;
}

/// From one to five different mends, the best first. Pipes that the plan has set aside leave its string, and
/// lose their pins. Each mend keeps those of the plan's bounds that still hold. A ring is not mended. Throws
/// NoPlan if none keeps the yard's rules, InputError and Cancelled.
std::vector<Mend> find_mends(const Lot& lot, PairSource& pairs, const Plan& plan, const Damage& damage,
                             const std::stop_token& stop = {});

}  // namespace pipefit
