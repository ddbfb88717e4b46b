#include "cli/plan_report.hpp"

#include <nlohmann/json.hpp>

#include "io/export/reports.hpp"
#include "project/diagnosis.hpp"
#include "project/machining.hpp"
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

void print_changes(const Project& project) {
  const Lot& lot = project.lot();
  const Changes changes = changes_of(project);
  if (changes.empty()) return;
  print("\n{}\n", change_verdict(project));
  const auto text_of = [&](End fixed, End loose, Step step) {
    return fmt::format("{} to {} at {:.1f}°", lot.label(fixed), lot.label(loose), mark_deg(step, lot.points));
  };
  std::vector<std::vector<std::string>> rows{{"weld", "was", "now", "hi-lo, mm"}};
  for (const auto& [tag, was, now] : changes.welds) {
    const Weld* weld = now ? &project.plan->welds[*now] : nullptr;
    rows.push_back({tag.text(), was ? text_of(was->fixed, was->loose, was->step) : "",
                    weld != nullptr ? text_of(weld->fixed, weld->loose, weld->fit.step) : "removed",
                    weld == nullptr       ? ""
                    : weld->awaiting_scan ? "awaits scan"
                                          : fmt::format("{:.4f}", weld->fit.hilo)});
  }
  if (rows.size() > 1) print_table(rows, 3);
  std::vector<std::string> moves;
  for (const Changes::OfPipe& pipe : changes.pipes)
    if (pipe.moves())
      moves.push_back(fmt::format("{} from {} to {}", lot.names[pipe.pipe], *pipe.was + 1, *pipe.now + 1));
  if (!moves.empty()) print("To another stalk: {}.\n", listed(moves, 12));
}

void print_counterbores(const Project& project) {
  constexpr std::size_t most_rows = 30;
  std::vector<std::vector<std::string>> rows{
      {"counterbore", "weld", "diameter, mm", "depth, mm", "wall left, mm", "clean-up"}};
  for (const Counterbore& cut : counterbores_of(project))
    rows.push_back({project.lot().label(cut.end), project.plan->tag_at(cut.weld).text(),
                    fmt::format("{:g}", cut.diameter_mm), fmt::format("{:.3f}", cut.depth_mm),
                    fmt::format("{:.3f}", cut.wall_left_mm), fmt::format("{:.0f}%", 100 * cut.clean_up)});
  if (rows.size() == 1) return;
  print("\n");
  if (rows.size() <= most_rows + 1)
    print_table(rows, 2);
  else
    print("--counterbore-list FILE and the marking sheet list the {} ends to machine.\n", rows.size() - 1);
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
  print("\n");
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
  print("{} of {}: worst {:.4f} mm, mean {:.4f} mm; {} within {}.\n", counted(plan.welds.size(), "weld"),
        counted(plan.string().size(), "pipe"), plan.worst_mm(), plan.mean_mm(), plan.passing(),
        plan.options.zones.empty() ? fmt::format("the {} mm limit", plan.options.limit_mm) : "their limits");
  if (const std::string revision = revision_phrase(planned.project); !revision.empty())
    print("This is {}.\n", revision);
  for (const std::string& warning : planned.project.prepared->warnings) print("Warning: {}.\n", warning);
  print_alerts(planned.project);
  for (const std::string& line :
       {shortness_verdict(plan), error_verdict(plan), bound_verdict(plan), machining_verdict(planned.project),
        lot.outside.empty() ? "" : wall_verdict(weld_figures(planned.project)), limiting_verdict(lot, plan),
        planned.shortfall ? shortfall_verdict(plan, *planned.shortfall) : "", stock_verdict(lot, plan),
        rules_verdict(plan), miss_verdict(failing_at_misses(lot, plan))})
    if (!line.empty()) print("{}\n", line);
  if (planned.summary) print_comparison(planned);
  print_counterbores(planned.project);
  print_changes(planned.project);
}

void print_alerts(const Project& project) {
  for (const std::string& warning : reading_warnings(project)) print("Warning: {}\n", warning);
  for (const std::string& line : line_verdicts(project)) print("{}\n", line);
}

void print_choices(std::span<const Choice> choices) {
  std::vector<std::vector<std::string>> rows{{"choice", "welds", "their loose ends", "changed", "failing",
                                              "worst to make, mm", "least window, deg", "pipes", "length, m",
                                              "pipes to other stalks"}};
  for (const auto& [project, window] : choices) {
    const Plan& plan = *project.plan;
    std::vector<std::string> tags, ends;
    for (const Weld& weld : plan.welds) {
      if (!weld.changed) continue;
      tags.push_back(weld.tag.text());
      ends.push_back(project.lot().label(weld.loose));
    }
    rows.push_back(
        {std::to_string(rows.size()), listed(tags, 4), listed(ends, 4), std::to_string(tags.size()),
         std::to_string(plan.failing()), fmt::format("{:.4f}", plan.worst_remaining_mm()),
         window ? fmt::format("{:.1f}", *window) : "none", std::to_string(plan.string().size()),
         fmt::format("{:.1f}", plan.length_m()),
         std::to_string(std::ranges::count_if(changes_of(project).pipes, &Changes::OfPipe::moves))});
  }
  print_table(rows, 3);
  print("Nothing has changed. Give --take N in place of --choices to apply one.\n");
}

}  // namespace pipefit
