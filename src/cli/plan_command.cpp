#include <algorithm>
#include <nlohmann/json.hpp>

#include "cli/steps.hpp"
#include "io/export/reports.hpp"
#include "io/export/writers.hpp"
#include "text/phrases.hpp"
#include "workflow/verdict.hpp"

namespace pipefit {
namespace {

constexpr int some_weld_fails = 1;

struct Planned {
  const Project& project;
  std::optional<Summary> summary;  ///< These two come only if the pairs were computed.
  std::optional<Shortfall> shortfall;
};

Json outcome_json(const Outcome& outcome) {
  return {{"worst_mm", outcome.worst_mm},
          {"mean_mm", outcome.mean_mm},
          {"passing", outcome.passing},
          {"welds", outcome.welds}};
}

Json report_json(const Planned& planned) {
  Json json = plan_json(planned.project);
  if (const auto& summary = planned.summary)
    json["comparison"] = {{"unrotated", outcome_json(summary->unrotated)},
                          {"delivery", outcome_json(summary->delivery)},
                          {"greedy", outcome_json(summary->greedy)},
                          {"best", outcome_json(summary->best)}};
  if (const auto& shortfall = planned.shortfall)
    json["shortfall"] = {{"reachable_limit_mm", shortfall->reachable_limit_mm},
                         {"proved", shortfall->proved},
                         {"set_aside", shortfall->set_aside ? Json(*shortfall->set_aside) : Json()}};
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

void print_as_text(const Planned& planned) {
  const Lot& lot = planned.project.lot();
  const Plan& plan = *planned.project.plan;
  fmt::print("{} of {}: worst {:.4f} mm, mean {:.4f} mm; {} within the {} mm limit.\n{}\n",
             counted(plan.welds.size(), "weld"), counted(plan.string().size(), "pipe"), plan.worst_mm(),
             plan.mean_mm(), plan.passing(), plan.options.limit_mm, bound_verdict(plan));
  if (!plan.limiting_ends.empty()) fmt::print("{}\n", limiting_verdict(lot, plan));
  if (planned.shortfall) fmt::print("{}\n", shortfall_verdict(plan, *planned.shortfall));
  if (const std::string stock = stock_verdict(lot, plan); !stock.empty()) fmt::print("{}\n", stock);
  if (planned.summary) {
    std::vector<std::vector<std::string>> rows{{"order", "worst, mm", "mean, mm", "welds passing"}};
    for (const auto& [title, outcome] : compared_orders(*planned.summary))
      rows.push_back({std::string(title), fmt::format("{:.4f}", outcome.worst_mm),
                      fmt::format("{:.4f}", outcome.mean_mm),
                      fmt::format("{} of {}", outcome.passing, outcome.welds)});
    fmt::print("\n");
    print_table(rows);
  }
  print_changes(lot, plan);
}

}  // namespace

int run_plan(const Invocation& call) {
  Steps steps(call);
  auto files = steps.open_outputs(open_plan_file);
  Opened opened = steps.plan_inputs();
  const Project& project = opened.project;
  const Plan& plan = *project.plan;
  if (plan.welds.empty()) {
    tell(fmt::format("no weld is within the {} mm limit, so there is no plan; raise --limit",
                     plan.options.limit_mm));
    return some_weld_fails;
  }
  Planned planned{project};
  if (steps.pairs.partners()) {
    const Progress progress("Comparing orders");
    planned.summary = summarise(project.lot(), steps.pairs.of(project, {}), plan);
    planned.shortfall = find_shortfall(project.lot(), steps.pairs.of(project, {}), plan);
  }
  const Json json =
      call.json ? report_json(planned) : Json();  // It may refuse, so it comes before the files.
  std::ranges::for_each(write_plan(files, project, opened.origin), tell);
  if (opened.stored && opened.stored != project && std::ranges::none_of(call.outputs, is_project_path))
    tell(fmt::format("the project is unchanged; add -o {} to keep this plan",
                     printable(opened.project_path.string())));
  if (call.json)
    print_json(json);
  else
    print_as_text(planned);
  return call.strict && plan.passing() < plan.welds.size() ? some_weld_fails : 0;
}

}  // namespace pipefit
