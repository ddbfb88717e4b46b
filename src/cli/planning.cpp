#include "cli/planning.hpp"

#include <algorithm>

#include "cli/console.hpp"
#include "cli/steps.hpp"
#include "job/plan_edits.hpp"
#include "plan/planner.hpp"
#include "plan/replan.hpp"
#include "plan/stalks.hpp"

namespace pipefit {
namespace {

/// A limit or stalks only judge or cut the stored string, whose marks may be painted already.
bool asks_for_new_order(const Invocation& call, const PlanOptions& stored, const PlanOptions& wanted) {
  return call.gives("method") || wanted.keep != stored.keep || wanted.only_passing != stored.only_passing ||
         wanted.no_flip != stored.no_flip || wanted.ring != stored.ring ||
         (wanted.only_passing && wanted.limit_mm != stored.limit_mm);
}

Settings settings_over(const Project& project, const Invocation& call) {
  Settings stored{.plan = project.plan ? project.plan->options : PlanOptions{},
                  .sheet = project.sheet_options};
  if (call.gives("stalks") || call.gives("stalk-length")) {
    stored.plan.stalks.reset();
    stored.plan.stalk_length_m.reset();
  }
  return call.settings(stored);
}

/// Leaves `pairs` empty if the string stays as it is.
Plan replan(const Invocation& call, const Lot& lot, Plan plan, const PlanOptions& wanted,
            std::optional<MatchedPairs>& pairs) {
  const bool afresh = asks_for_new_order(call, plan.options, wanted);
  plan.options.limit_mm = wanted.limit_mm;
  if (afresh) check_options(wanted, lot);
  if (!afresh && plan.options != wanted) plan = recut_stalks(lot, plan, wanted.stalks, wanted.stalk_length_m);

  std::vector<Pipe> rejects(call.rejects.size());
  std::ranges::transform(call.rejects, rejects.begin(),
                         [&](const std::string& name) { return find_pipe(lot, name); });
  const bool yard_changed = call.welded || !rejects.empty();
  if (yard_changed) check_replan(lot, plan, call.welded.value_or(plan.welded), rejects);
  if (!yard_changed && !afresh) return plan;

  if (call.welded && *call.welded < plan.welded)
    tell(fmt::format("welds {} to {} were recorded as made, and no longer are", *call.welded + 1,
                     plan.welded));
  pairs.emplace(call, lot);
  const Progress progress("Planning");
  if (call.welded) plan = mark_welded(lot, pairs->source, plan, *call.welded);
  if (!rejects.empty()) plan = reject_pipes(lot, pairs->source, plan, rejects);
  return afresh ? plan_remainder(lot, pairs->source, plan, wanted) : plan;
}

}  // namespace

Planned plan_inputs(const Invocation& call, bool compare) {
  const Opened opened = read_inputs(call);
  Planned planned{opened.project};
  Project& project = planned.project;
  const Lot& lot = project.lot();
  const Settings settings = settings_over(project, call);
  project.sheet_options = settings.sheet;

  std::optional<MatchedPairs> pairs;
  if (project.plan) {
    project.plan = replan(call, lot, *project.plan, settings.plan, pairs);
    planned.is_stored = project.plan == opened.project.plan && opened.remeasured.empty();
  } else {
    if (call.welded || !call.rejects.empty())
      throw InputError(
          "--welded and --reject change a project's plan: first make one with 'pipefit plan SCANS -o "
          "JOB.pipefit'");
    check_options(settings.plan, lot);
    pairs.emplace(call, lot);
    const Progress progress("Planning");
    project.plan = make_plan(lot, pairs->source, settings.plan);
  }
  if (!compare || !pairs || project.plan->welds.empty()) return planned;
  const Progress progress("Comparing orders");
  planned.summary = summarise(lot, pairs->source, *project.plan);
  planned.shortfall = find_shortfall(lot, pairs->source, *project.plan);
  return planned;
}

}  // namespace pipefit
