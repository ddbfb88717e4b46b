#include "workflow/verdict.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "project/plan_phrases.hpp"
#include "text/phrases.hpp"

namespace pipefit {
namespace {

constexpr std::size_t most_named = 6;

std::string named(const Lot& lot, const std::vector<Pipe>& pipes) {
  std::vector<std::string> names(pipes.size());
  std::ranges::transform(pipes, names.begin(), [&](Pipe pipe) { return lot.names[pipe]; });
  return listed(names, most_named);
}

}  // namespace

std::string limiting_verdict(const Lot& lot, const Plan& plan) {
  if (plan.limiting_ends.empty() || plan.awaiting() > 0 || plan.options.goal == PlanGoal::passing ||
      plan.options.counterbore)
    return "";
  std::vector<std::string> labels(plan.limiting_ends.size());
  std::ranges::transform(plan.limiting_ends, labels.begin(), [&](End end) { return lot.label(end); });
  return fmt::format("The bound is set by {}.", listed(labels, most_named));
}

std::string shortfall_verdict(const Plan& plan, const Shortfall& shortfall) {
  if (!plan.options.zones.empty())
    return shortfall.proved ? "The limits cannot all be met." : "The limits are not all met.";
  std::string text = fmt::format("The {} mm limit {}. This plan would meet one of {:.3f} mm.",
                                 plan.options.limit_mm, shortfall.proved ? "cannot be met" : "is not met",
                                 std::ceil(shortfall.reachable_limit_mm * 1000.0) / 1000);
  if (shortfall.set_aside == 0U) text += " Sorting afresh with the method best would meet it.";
  if (shortfall.set_aside > 0U)
    text += fmt::format(" To meet it, set aside {}.", counted(*shortfall.set_aside, "pipe"));
  return text;
}

std::string stock_verdict(const Lot& lot, const Plan& plan) {
  std::vector<std::string> parts;
  if (plan.made_count() > 0)
    parts.push_back(
        counted(plan.made_count(), "weld") +
        (plan.has_made_ahead() ? fmt::format(" made: numbers {}.", made_ranges(plan)) : " made."));
  if (plan.stalks.size() > 1)
    parts.push_back(fmt::format("{} stalks, the longest {:.1f} m.", plan.stalks.size(),
                                std::ranges::max(plan.stalks, {}, &Stalk::length_m).length_m));
  if (!plan.spares.empty())
    parts.push_back(fmt::format("{}: {}.", counted(plan.spares.size(), "spare"), named(lot, plan.spares)));
  if (!plan.held.empty()) parts.push_back(fmt::format("On hold: {}.", named(lot, plan.held)));
  if (!plan.unscanned.empty())
    parts.push_back(fmt::format("Spares that await a scan: {}.", named(lot, plan.unscanned)));
  if (!plan.rejected.empty()) parts.push_back(fmt::format("Rejected: {}.", named(lot, plan.rejected)));
  return fmt::format("{}", fmt::join(parts, " "));
}

std::string change_verdict(const Project& project) {
  const Changes changes = changes_of(project);
  if (changes.empty()) return "";
  return fmt::format("{}: {}.", changes.since != nullptr ? "Since revision " + changes.since->name : "So far",
                     changes_phrase(changes));
}

std::string step_name(const Plan& before, const Plan& after) {
  if (after.events.size() > before.events.size())
    return fmt::format("the {} of {}", after.events.back().kind_name(), after.events.back().subject);
  const auto ends = [](const Weld& weld) { return std::pair(weld.fixed, weld.loose); };
  if (!std::ranges::equal(before.welds, after.welds, {}, ends, ends))
    return before.options == after.options && before.painted == after.painted ? "the mend" : "the sort";
  if (before.made() != after.made()) return "the record of made welds";
  if (before.options != after.options)
    return before.options.limit_mm != after.options.limit_mm ? "the limit" : "the options";
  const auto turned = std::ranges::mismatch(before.welds, after.welds, {}, &Weld::fit, &Weld::fit).in2;
  return turned != after.welds.end() ? "turning weld " + turned->tag.text() : "the last change";
}

nlohmann::ordered_json choices_json(std::span<const Choice> choices) {
  using Json = nlohmann::ordered_json;
  Json all = Json::array();
  for (const auto& [project, window] : choices) {
    const Plan& plan = *project.plan;
    const Json changes = changes_json(project, changes_of(project));
    all.push_back({{"choice", all.size() + 1},
                   {"changed", std::ranges::count_if(plan.welds, &Weld::changed)},
                   {"failing", plan.failing()},
                   {"worst_mm", plan.worst_mm()},
                   {"worst_remaining_mm", plan.worst_remaining_mm()},
                   {"least_window_deg", window ? Json(*window) : Json()},
                   {"pipes", plan.string().size()},
                   {"length_m", plan.length_m()},
                   {"changes", changes["changes"]},
                   {"moved_pipes", changes["moved_pipes"]}});
  }
  return all;
}

std::vector<ComparedOrder> compared_orders(const Summary& summary) {
  std::vector<ComparedOrder> orders;
  for (const auto& [key, title, outcome] : {std::tuple{"unrotated", "As delivered", summary.unrotated},
                                            {"delivery", "Only rotated", summary.delivery},
                                            {"greedy", "Greedy", summary.greedy},
                                            {"best", "Best", summary.best}})
    if (outcome) orders.push_back({key, title, *outcome});
  return orders;
}

}  // namespace pipefit
