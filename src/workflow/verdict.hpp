#pragma once

// A plan in sentences, the same in the window and on the command line.

#include <string>
#include <string_view>

#include "plan/summary.hpp"
#include "project/plan_phrases.hpp"

namespace pipefit {

/// The ends that bound the worst weld; empty if none do, or that is not the goal.
std::string limiting_verdict(const Lot& lot, const Plan& plan);
std::string shortfall_verdict(const Plan& plan, const Shortfall& shortfall);
/// Made welds, stalks, spares and rejects; empty if there are none.
std::string stock_verdict(const Lot& lot, const Plan& plan);
/// The welds that the last re-plan changed; empty if none.
std::string change_verdict(const Plan& plan);

struct ComparedOrder {
  std::string_view key;
  std::string_view title;
  Outcome outcome;
};

/// Those that keep the yard's rules.
std::vector<ComparedOrder> compared_orders(const Summary& summary);

}  // namespace pipefit
