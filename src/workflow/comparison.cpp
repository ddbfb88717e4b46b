#include "workflow/comparison.hpp"

#include "core/broken_rule.hpp"
#include "plan/replan.hpp"
#include "text/phrases.hpp"

namespace pipefit {
namespace {

constexpr double rule_budget_share = 0.05;
constexpr double reach_budget_share = 0.2;

/// The same string and marks, judged by other options.
Plan judged_by(const PlanOptions& options, Plan plan, const Lot& lot) {
  plan.options = options;
  for (Weld& weld : plan.welds) weld = WeldRule(lot, options).at(weld, weld.fit.step);
  plan.place_zones(lot);
  return plan;
}

bool is_better(const Plan& a, const Plan& b) {
  const auto rank = [](const Plan& plan) {
    return std::pair(plan.options.goal == PlanGoal::passing ? plan.failing() : 0,
                     plan.worst_remaining_share());
  };
  return a.options.only_passing && a.welds.size() != b.welds.size() ? a.welds.size() > b.welds.size()
                                                                    : rank(a) < rank(b);
}

/// For a string of the plan's length, in any stalks.
PlanOptions comparable(const Plan& plan) {
  PlanOptions options = plan.options;
  options.stalks.reset();
  options.stalk_length_m.reset();
  if (options.keep) options.keep = plan.string().size();
  return options;
}

}  // namespace

std::vector<ComparedOrder> compared_orders(const Summary& summary) {
  std::vector<ComparedOrder> orders;
  for (const auto& [key, title, outcome] : {std::tuple{"unrotated", "As delivered", summary.unrotated},
                                            {"delivery", "Only rotated", summary.delivery},
                                            {"greedy", "Greedy", summary.greedy},
                                            {"best", "Best", summary.best}})
    if (outcome) orders.push_back({key, title, *outcome});
  return orders;
}

std::string shortfall_verdict(const PlanOptions& options, const Shortfall& shortfall) {
  if (!options.zones.empty())
    return shortfall.proved ? "The limits cannot all be met." : "The limits are not all met.";
  std::string text = fmt::format("The {} mm limit {}. This plan would meet one of {:.3f} mm.",
                                 options.limit_mm, shortfall.proved ? "cannot be met" : "is not met",
                                 std::ceil(shortfall.reachable_limit_mm * 1000.0) / 1000);
  if (shortfall.set_aside == 0U) text += " Sorting afresh with the method best would meet it.";
  if (shortfall.set_aside > 0U)
    text += fmt::format(" To meet it, set aside {}.", counted(*shortfall.set_aside, "pipe"));
  return text;
}

std::vector<RuleCost> rule_costs(const Project& project, Pairs& pairs, const std::stop_token& stop) {
  const Plan& plan = *project.plan;
  const Settings own{.plan = comparable(plan)};
  std::vector<RuleCost> costs;
  // They would rest on a scan that is void, or on other cuts.
  if (plan.awaiting() > 0 || plan.options.counterbore || plan.cut_ends() > 0) return costs;
  for (const Setting& setting : all_settings()) {
    if (!setting.is_rule || !setting.differs(own, {})) continue;
    const PlanOptions options = patched(own, {{&setting, setting.get({})}}).plan;
    Plan best = judged_by(options, plan, project.lot());
    const bool sortable =
        options.ring ? plan.made_count() == 0 : !options.only_passing || !plan.has_made_ahead();
    if (sortable && ((setting.acts != Acts::pair && !options.wall_limits().any()) ||
                     project.lot().pipes() <= most_matched_again)) {
      Pairs others(pairs.matcher(), pairs.partners());
      const Plan again = plan_remainder(project.lot(), others.of(project, options, stop), plan, options, stop,
                                        rule_budget_share);
      if (is_better(again, best) && !find_broken_wall(again, project.lot())) best = again;
    }
    costs.push_back({setting.name, outcome_of(best)});
  }
  return costs;
}

std::vector<ReachRow> reach_rows(const Project& project, Pairs& pairs, const std::stop_token& stop) {
  const Plan& plan = *project.plan;
  PlanOptions options = comparable(plan);
  if (options.ring || options.only_passing || options.counterbore)
    throw InputError(
        "reaches cannot be compared for a --ring or under --only-passing or --counterbore, which take no "
        "--reach");
  options.method = Method::best;
  std::vector<ReachRow> rows;
  Plan start = plan;  // A string within a shorter reach is within a longer one.
  for (const std::uint32_t reach : {1, 5, 10, 20}) {
    options.reach = reach;
    try {
      start = options == comparable(plan)
                  ? plan
                  : plan_remainder(project.scanned(), pairs.of(project, options, stop), start, options, stop,
                                   reach_budget_share);
      if (!find_broken_wall(start, project.lot())) rows.push_back({reach, outcome_of(start)});
    } catch (const InputError&) {
      continue;
    }
  }
  return rows;
}

}  // namespace pipefit
