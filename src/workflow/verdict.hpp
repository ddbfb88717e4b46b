#pragma once

// A plan in sentences, the same in the window and on the command line.

#include <string>
#include <string_view>

#include "io/export/reports.hpp"
#include "plan/summary.hpp"
#include "project/plan_phrases.hpp"
#include "project/project.hpp"
#include "workflow/change.hpp"

namespace pipefit {

/// The ends that bound the worst weld; empty if none do, or that is not the goal.
std::string limiting_verdict(const Lot& lot, const Plan& plan);
std::string shortfall_verdict(const Plan& plan, const Shortfall& shortfall);
/// Made welds, stalks, spares and rejects; empty if there are none.
std::string stock_verdict(const Lot& lot, const Plan& plan);
/// What the crew has yet to be told; empty if nothing.
std::string change_verdict(const Project& project);

/// A few words for what led from one plan to the next, such as "turning weld 7".
std::string step_name(const Plan& before, const Plan& after);

nlohmann::ordered_json choices_json(std::span<const Choice> choices);

struct ComparedOrder {
  std::string_view key;
  std::string_view title;
  Outcome outcome;
};

/// Those that keep the yard's rules.
std::vector<ComparedOrder> compared_orders(const Summary& summary);

}  // namespace pipefit
