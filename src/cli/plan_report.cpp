#include "cli/plan_report.hpp"

#include <nlohmann/json.hpp>

#include "io/export/reports.hpp"
#include "text/phrases.hpp"
#include "workflow/verdict.hpp"

namespace pipefit {
namespace {

Json outcome_json(const Outcome& outcome, Json json = {}) {
  json.update({{"worst_mm", outcome.worst_mm},
               {"mean_mm", outcome.mean_mm},
               {"passing", outcome.passing},
               {"welds", outcome.welds},
               {"worst_judged_mm", outcome.worst_judged_mm},
               {"worst_share", outcome.worst_share},
               {"turns", outcome.turns}});
  return json;
}

void print_changes(const Lot& lot, const Plan& plan) {
  std::vector<std::vector<std::string>> rows{{"weld", "fixed", "loose", "hi-lo, mm", "mark, deg"}};
  for (std::size_t at = 0; at < plan.welds.size(); ++at)
    if (const Weld& weld = plan.welds[at]; weld.changed)
      rows.push_back({std::to_string(at + 1), lot.label(weld.fixed), lot.label(weld.loose),
                      fmt::format("{:.4f}", weld.fit.hilo),
                      fmt::format("{:.1f}", mark_deg(weld.fit.step, lot.points))});
  if (rows.size() == 1) return;
  fmt::print("\nThe last re-plan changed {}:\n", counted(rows.size() - 1, "weld"));
  print_table(rows, 3);
}

void print_comparison(const Planned& planned) {
  const PlanOptions& options = planned.project.plan->options;
  const bool with_turns = !planned.reaches.empty() || options.max_turns;
  const bool with_share = options.has_errors() || !options.zones.empty();
  std::vector<std::vector<std::string>> rows{{"order", "worst, mm", "mean, mm", "welds passing"}};
  if (with_share) rows[0].emplace_back("worst of limit");
  if (with_turns) rows[0].emplace_back("turns");
  const auto add = [&](std::string_view title, const Outcome& outcome) {
    rows.push_back({std::string(title), fmt::format("{:.4f}", outcome.worst_mm),
                    fmt::format("{:.4f}", outcome.mean_mm),
                    fmt::format("{} of {}", outcome.passing, outcome.welds)});
    if (with_share) rows.back().push_back(fmt::format("{:.1f}%", 100 * outcome.worst_share));
    if (with_turns) rows.back().push_back(std::to_string(outcome.turns));
  };
  for (const auto& [key, title, outcome] : compared_orders(*planned.summary)) add(title, outcome);
  for (const auto& [rule, without] : planned.rule_costs) add(fmt::format("Without --{}", rule), without);
  for (const auto& [reach, outcome] : planned.reaches) add(fmt::format("Reach {}", reach), outcome);
  fmt::print("\n");
  print_table(rows);
}

}  // namespace

Json report_json(const Planned& planned) {
  Json json = plan_json(planned.project);
  if (planned.summary)
    for (const auto& [key, title, outcome] : compared_orders(*planned.summary))
      json["comparison"][std::string(key)] = outcome_json(outcome);
  for (const auto& [rule, without] : planned.rule_costs)
    json["without_rule"][std::string(rule)] = outcome_json(without);
  for (const auto& [reach, outcome] : planned.reaches)
    json["reaches"].push_back(outcome_json(outcome, {{"reach", reach}}));
  if (const auto& shortfall = planned.shortfall)
    json["shortfall"] = {{"reachable_limit_mm", shortfall->reachable_limit_mm},
                         {"proved", shortfall->proved},
                         {"set_aside", shortfall->set_aside ? Json(*shortfall->set_aside) : Json()}};
  return json;
}

void print_report(const Planned& planned) {
  const Lot& lot = planned.project.lot();
  const Plan& plan = *planned.project.plan;
  fmt::print(
      "{} of {}: worst {:.4f} mm, mean {:.4f} mm; {} within {}.\n", counted(plan.welds.size(), "weld"),
      counted(plan.string().size(), "pipe"), plan.worst_mm(), plan.mean_mm(), plan.passing(),
      plan.options.zones.empty() ? fmt::format("the {} mm limit", plan.options.limit_mm) : "their limits");
  for (const std::string& line :
       {error_verdict(plan), bound_verdict(plan), limiting_verdict(lot, plan),
        planned.shortfall ? shortfall_verdict(plan, *planned.shortfall) : "", stock_verdict(lot, plan),
        rules_verdict(plan), miss_verdict(failing_at_misses(lot, plan))})
    if (!line.empty()) fmt::print("{}\n", line);
  if (planned.summary) print_comparison(planned);
  print_changes(lot, plan);
}

}  // namespace pipefit
