#include "core/broken_rule.hpp"

#include <algorithm>
#include <list>

#include "core/wall.hpp"

namespace pipefit {
namespace {

std::optional<InputError> check_seams(const Plan& plan, const Lot& lot) {
  const PlanOptions& options = plan.options;
  const WeldRule rule(lot, options);
  for (std::size_t at = 0; at < plan.welds.size(); ++at)
    if (const Weld& weld = plan.welds[at]; !rule.keeps_seams(weld))
      return InputError(
          fmt::format("the seams of weld {} are {:.1f}° apart, and --seam-apart asks for {:.1f}°", at + 1,
                      std::abs(seam_offset_deg(weld, lot)), options.degrees(options.seam_apart)),
          "seam-apart");
  if (!options.seam_within) return std::nullopt;
  constexpr double rounding_deg = 1e-3;
  const std::vector<double> rolls = plan.seam_rolls_deg(lot);
  for (std::size_t at = 0; at < rolls.size(); ++at)
    if (std::abs(rolls[at]) > options.degrees(*options.seam_within) + rounding_deg)
      return InputError(
          fmt::format("the seam of {} lies {:.1f}° from the top, and --seam-within allows {:.1f}°",
                      lot.names[plan.string()[at]], std::abs(rolls[at]),
                      options.degrees(*options.seam_within)),
          "seam-within");
  return std::nullopt;
}

std::optional<InputError> check_reach(const Plan& plan, const Lot& lot, std::uint32_t reach) {
  const std::vector<Pipe> all = plan.rack(lot);
  const std::vector<bool> built = plan.made_pipes(lot);
  std::list<Pipe> rack(all.begin(), all.end());
  for (const Pipe pipe : plan.string()) {
    if (built[pipe]) continue;
    const auto found = std::ranges::find(rack, pipe);
    if (const auto depth = std::distance(rack.begin(), found) + 1; depth > reach)
      return InputError(fmt::format("{} lies {} deep on the rack when it is needed, and --reach is {}",
                                    lot.names[pipe], depth, reach),
                        "reach");
    rack.erase(found);
  }
  return std::nullopt;
}

}  // namespace

std::optional<InputError> find_broken_wall(const Plan& plan, const Lot& lot) {
  const WallLimits limits = plan.options.wall_limits();
  const WeldRule rule(lot, plan.options);
  for (std::size_t at = 0; limits.any() && at < plan.welds.size(); ++at) {
    const Weld& weld = plan.welds[at];
    if (plan.is_made(at) || weld.awaiting_scan || rule.keeps_wall(weld)) continue;
    const WallFigures figures = WallPair(lot, weld.fixed, weld.loose).figures(weld.fit.step);
    const std::string name = fmt::format("{} to {}", lot.label(weld.fixed), lot.label(weld.loose));
    if (!figures.keeps({limits.outside_mm}))
      return InputError(fmt::format("{} has an outside hi-lo of {:.3f} mm, and --outside-limit is {}", name,
                                    figures.outside_hilo_mm, *limits.outside_mm),
                        "outside-limit");
    return InputError(fmt::format("{} has a stress concentration of {:.4f}, and --max-scf is {}", name,
                                  figures.scf, *limits.scf),
                      "max-scf");
  }
  return std::nullopt;
}

std::optional<InputError> find_broken_rule(const Plan& plan, const Lot& lot) {
  const PlanOptions& options = plan.options;
  if (plan.welds.empty()) return std::nullopt;
  const std::vector<Pipe> string = plan.string();
  for (const auto& [name, place] : options.pins) {
    const auto found =
        std::ranges::find(string, name, [&](Pipe pipe) -> const std::string& { return lot.names[pipe]; });
    if (found != string.end() ? found - string.begin() + 1 != place : place <= string.size())
      return InputError(fmt::format("{} is not pipe {} of the string, as --pin asks", name, place), "pin");
  }
  if (const auto most = options.most_turns(); most && plan.turns() > *most)
    return InputError(fmt::format("the pipes that are turned end for end number {}, and {} allows {}",
                                  plan.turns(), options.no_flip ? "--no-flip" : "--max-turns", *most),
                      options.no_flip ? "no-flip" : "max-turns");
  if (auto broken = options.reach ? check_reach(plan, lot, *options.reach) : std::nullopt) return broken;
  return check_seams(plan, lot);
}

void need_outside(const Lot& lot, std::string_view option) {
  if (lot.outside.empty())
    throw InputError(
        fmt::format("--{} needs the outside, and no scan has a usable one: add outside_radius_mm or wall_mm",
                    option),
        option);
}

}  // namespace pipefit
