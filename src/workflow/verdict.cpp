#include "workflow/verdict.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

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
  if (plan.limiting_ends.empty() || plan.options.goal == PlanGoal::passing) return "";
  std::vector<std::string> labels(plan.limiting_ends.size());
  std::ranges::transform(plan.limiting_ends, labels.begin(), [&](End end) { return lot.label(end); });
  return fmt::format("The bound is set by {}.", listed(labels, most_named));
}

std::string shortfall_verdict(const Plan& plan, const Shortfall& shortfall) {
  if (!plan.options.zones.empty())
    return shortfall.proved ? "The limits cannot all be met." : "The limits are not all met.";
  std::string text = fmt::format("The {} mm limit {}; {:.3f} mm can be.", plan.options.limit_mm,
                                 shortfall.proved ? "cannot be met" : "is not met",
                                 std::ceil(shortfall.reachable_limit_mm * 1000.0) / 1000);
  if (shortfall.set_aside == 0U) text += " Sorting afresh with the method best would meet it.";
  if (shortfall.set_aside > 0U)
    text += fmt::format(" To meet it, set aside {}.", counted(*shortfall.set_aside, "pipe"));
  return text;
}

std::string stock_verdict(const Lot& lot, const Plan& plan) {
  std::vector<std::string> parts;
  if (plan.welded > 0) parts.push_back(counted(plan.welded, "weld") + " made.");
  if (plan.stalks.size() > 1)
    parts.push_back(fmt::format("{} stalks, the longest {:.1f} m.", plan.stalks.size(),
                                std::ranges::max(plan.stalks, {}, &Stalk::length_m).length_m));
  if (!plan.spares.empty())
    parts.push_back(fmt::format("{}: {}.", counted(plan.spares.size(), "spare"), named(lot, plan.spares)));
  if (!plan.rejected.empty()) parts.push_back(fmt::format("Rejected: {}.", named(lot, plan.rejected)));
  return fmt::format("{}", fmt::join(parts, " "));
}

std::string change_verdict(const Plan& plan) {
  std::vector<std::string> numbers;
  for (std::size_t at = 0; at < plan.welds.size(); ++at)
    if (plan.welds[at].changed) numbers.push_back(std::to_string(at + 1));
  return numbers.empty() ? ""
                         : fmt::format("The last re-plan changed {}: {}.", counted(numbers.size(), "weld"),
                                       listed(numbers, 12));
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
