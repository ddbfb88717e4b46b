#pragma once

// What `plan` prints.

#include "cli/console.hpp"
#include "report/report.hpp"
#include "workflow/apply.hpp"
#include "workflow/comparison.hpp"

namespace pipefit {

struct Planned {
  const Report& report;
  std::optional<Summary> summary;  ///< These come only if the pairs were computed.
  std::optional<Shortfall> shortfall;
  std::vector<RuleCost> rule_costs;
  std::vector<ReachRow> reaches;
};

Json report_json(const Planned& planned);
void print_report(const Planned& planned);

/// What the readings and the cuts have shown.
void print_alerts(const Report& report);

void print_choices(std::span<const Choice> choices);

}  // namespace pipefit
