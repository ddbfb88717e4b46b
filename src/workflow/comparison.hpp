#pragma once

// What the yard's rules cost. Each figure is that of a string which was found by a short search, so the true
// gain is at least as large.

#include "plan/summary.hpp"
#include "workflow/pairs.hpp"

namespace pipefit {

/// Finding a larger lot's partners again would take longer than its plan did.
inline constexpr std::uint32_t most_matched_again = 1000;

struct ComparedOrder {
  std::string_view key;
  std::string_view title;
  Outcome outcome;
};

/// Those that keep the yard's rules.
std::vector<ComparedOrder> compared_orders(const Summary& summary);

std::string shortfall_verdict(const PlanOptions& options, const Shortfall& shortfall);

struct RuleCost {
  std::string_view rule;  ///< The setting's name.
  Outcome without;        ///< With all the other rules.
};

/// One for each rule that the project's plan has.
std::vector<RuleCost> rule_costs(const Project& project, Pairs& pairs, const std::stop_token& stop = {});

struct ReachRow {
  std::uint32_t reach = 0;
  Outcome outcome;
};

/// The plan's other options under a reach of 1, 5, 10 and 20, of which those are left out that pins or made
/// welds do not allow. Throws InputError for a ring or only_passing.
std::vector<ReachRow> reach_rows(const Project& project, Pairs& pairs, const std::stop_token& stop = {});

}  // namespace pipefit
