#include "core/plan_fault.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace pipefit {
namespace {

/// A format 1 project is cleaned as it opens, through sines and cosines, whose last bits may differ on
/// another machine.
constexpr float hilo_slack_mm = 1e-3F;

std::optional<std::string> find_weld_fault(const Plan& plan, const Lot& lot) {
  for (std::size_t i = 0; i < plan.welds.size(); ++i) {
    const Weld& weld = plan.welds[i];
    if (weld.fixed.index >= lot.ends() || weld.loose.index >= lot.ends() || weld.fit.step >= lot.points)
      return fmt::format("weld {} has an end or a rotation that the lot lacks", i + 1);
    if (weld.made_ahead && i <= plan.welded) return fmt::format("weld {} is made twice", i + 1);
    const Weld& before = plan.welds[(i + plan.welds.size() - 1) % plan.welds.size()];
    if ((i > 0 || plan.options.ring) && weld.fixed != before.loose.other())
      return fmt::format("weld {} does not start at the string's free end", i + 1);
    const float measured = hilo_at(lot.profile(weld.fixed), lot.profile(weld.loose), weld.fit.step);
    if (!(std::abs(measured - weld.fit.hilo) <= hilo_slack_mm))
      return fmt::format("weld {} measures {:.3f} mm, not {:.3f} mm", i + 1, measured, weld.fit.hilo);
  }
  return std::nullopt;
}

}  // namespace

bool keeps_made_welds(const Plan& plan, const Plan& before) {
  const auto made_in = [](const Plan& either) {
    std::vector<std::tuple<End, End, Step>> made;
    for (std::size_t at = 0; at < either.welds.size(); ++at)
      if (const Weld& weld = either.welds[at]; either.is_made(at))
        made.emplace_back(weld.fixed, weld.loose, weld.fit.step);
    std::ranges::sort(made);
    return made;
  };
  return std::ranges::includes(made_in(plan), made_in(before));
}

std::optional<std::string> find_plan_fault(const Plan& plan, const Lot& lot) {
  if (plan.welds.empty() || plan.welded > plan.welds.size()) return "it has too few welds";
  if (auto fault = find_weld_fault(plan, lot)) return fault;
  std::vector<Pipe> pipes = plan.string();
  std::size_t covered = 0;
  for (const Stalk& stalk : plan.stalks) {
    if (stalk.first != covered || stalk.count == 0) return "its stalks do not follow one another";
    covered += stalk.count;
  }
  if (covered != pipes.size()) return "its stalks do not add up to its string";
  pipes.insert(pipes.end(), plan.spares.begin(), plan.spares.end());
  pipes.insert(pipes.end(), plan.rejected.begin(), plan.rejected.end());
  pipes.insert(pipes.end(), plan.held.begin(), plan.held.end());
  std::ranges::sort(pipes);
  if (pipes.size() != lot.pipes() || pipes.back() >= lot.pipes() ||
      std::ranges::adjacent_find(pipes) != pipes.end())
    return "its string, spares, held and rejected pipes do not add up to the lot";
  if (std::ranges::any_of(plan.limiting_ends, [&](End end) { return end.index >= lot.ends(); }))
    return "its bound names an end that the lot lacks";
  return std::nullopt;
}

}  // namespace pipefit
