#include <algorithm>
#include <nlohmann/json.hpp>

#include "cli/plan_report.hpp"
#include "cli/steps.hpp"
#include "io/export/writers.hpp"
#include "text/phrases.hpp"

namespace pipefit {
namespace {

constexpr int some_weld_fails = 1;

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
  if (steps.pairs.partners() || call.compare_reach) {
    const Progress progress("Comparing orders");
    PairSource& source = steps.pairs.of(project, plan.options, {});
    planned.summary = summarise(project.lot(), source, plan);
    planned.shortfall = find_shortfall(project.lot(), source, plan);
    planned.rule_costs = rule_costs(project, steps.pairs);
    if (call.compare_reach) planned.reaches = reach_rows(project, steps.pairs);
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
    print_report(planned);
  return call.strict && plan.passing() < plan.welds.size() ? some_weld_fails : 0;
}

}  // namespace pipefit
