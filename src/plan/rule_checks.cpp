#include "plan/rule_checks.hpp"

#include <deque>
#include <map>

#include "core/broken_rule.hpp"

namespace pipefit {
namespace {

void check_rules_combine(const PlanOptions& options) {
  const std::string_view placed = options.seam_within         ? "seam-within"
                                  : !options.zones.empty()    ? "zone"
                                  : !options.pins.empty()     ? "pin"
                                  : options.reach             ? "reach"
                                  : options.most_turns() > 0U ? "max-turns"
                                                              : "";
  if (options.only_passing && !placed.empty())
    throw InputError(fmt::format("--only-passing does not take --{}, which depends on the place in the "
                                 "string: use --goal passing, with --keep",
                                 placed),
                     placed);
  if (options.ring && (!placed.empty() || options.goal != PlanGoal::worst))
    throw InputError(fmt::format("a --ring does not take --{}: of the yard's rules it takes --mark-error, "
                                 "--scan-error and --seam-apart",
                                 placed.empty() ? "goal passing" : placed),
                     "ring");
  if (options.zones.size() > Zone::most)
    throw InputError(fmt::format("there may be at most {} zones", Zone::most), "zone");
}

void check_counterbore(const PlanOptions& options) {
  const std::string_view other = options.ring                     ? "ring"
                                 : options.only_passing           ? "only-passing"
                                 : options.method != Method::best ? "method greedy or delivery"
                                 : options.seam_within            ? "seam-within"
                                 : !options.zones.empty()         ? "zone"
                                 : !options.pins.empty()          ? "pin"
                                 : options.reach                  ? "reach"
                                 : options.most_turns() > 0U      ? "max-turns"
                                                                  : "";
  if (!other.empty())
    throw InputError(fmt::format("--counterbore does not take --{}: choose one", other), "counterbore");
  if (!options.min_wall_mm)
    throw InputError("--counterbore needs --min-wall MM, the least wall that a cut may leave", "min-wall");
  const double room = double{options.limit_mm} - options.counterbore_margin_mm - options.scan_error_mm;
  if (!(options.diameter_step_mm < 2 * room - 1e-6))
    throw InputError(
        fmt::format("--diameter-step {:g} must be under twice the {:.4g} mm that the limit leaves after any "
                    "--counterbore-margin and --scan-error",
                    options.diameter_step_mm, room),
        "diameter-step");
}

void check_has_outside(const PlanOptions& options, const Lot& lot) {
  const std::string_view option = options.counterbore        ? "counterbore"
                                  : options.outside_limit_mm ? "outside-limit"
                                  : options.max_scf          ? "max-scf"
                                  : options.min_wall_mm      ? "min-wall"
                                                             : "";
  if (!option.empty()) need_outside(lot, option);
}

void check_angles(const PlanOptions& options, const Lot& lot) {
  const double apart = options.degrees(options.seam_apart);
  for (const auto& [name, angle] : {std::pair{"mark-error", options.mark_error},
                                    {"seam-apart", options.seam_apart},
                                    {"seam-within", options.seam_within.value_or(Angle{})}})
    if (options.degrees(angle) > 180)
      throw InputError(fmt::format("--{} {:g}mm is more than half way round a diameter of {:.1f} mm", name,
                                   angle.value, options.angle_diameter_mm),
                       name);
  if (!options.has_seam_rule()) return;
  bool on_steps = true;
  for (Pipe pipe = 0; pipe < lot.seams_deg.size(); ++pipe) {
    if (std::isnan(lot.seams_deg[pipe]))
      throw InputError(
          fmt::format(
              "the tally gives no one angle for the seam of {}: give degrees, or a clock time such as 8:04",
              lot.names[pipe]),
          "tally");
    on_steps = on_steps && in_parts(lot.seams_deg[pipe], lot.points) % parts_of_step == 0;
  }
  const std::int64_t gap = in_parts(apart, lot.points);
  const std::int64_t widest =
      on_steps ? lot.points / 2 * parts_of_step : (lot.points - 1) * parts_of_step / 2;
  if (gap > widest)
    throw InputError(
        fmt::format(
            "--seam-apart {:g} cannot hold: marks move in steps of {:.3g}°, which allow at most {:.4g}°",
            apart, 360.0 / lot.points, 360.0 * static_cast<double>(widest) / parts_of_step / lot.points),
        "seam-apart");
  if (!options.seam_within) return;
  const std::int64_t sector = in_parts(2 * options.degrees(*options.seam_within), lot.points);
  if (gap > (on_steps ? sector / parts_of_step * parts_of_step : sector))
    throw InputError(fmt::format("--seam-apart {:.4g} and --seam-within {:.4g} contradict each other: two "
                                 "seams in that sector cannot be so far apart",
                                 apart, options.degrees(*options.seam_within)),
                     "seam-within");
}

/// The pipe that is pinned at each place.
std::map<std::uint32_t, Pipe> check_pins(const Plan& plan, const Lot& lot, std::uint32_t pipes) {
  std::map<std::uint32_t, Pipe> pinned;
  std::map<Pipe, std::uint32_t> places;
  const std::vector<Pipe> string = plan.string();
  const std::vector<bool> built = plan.made_pipes(lot);
  for (const auto& [name, place] : plan.options.pins) {
    const auto refuse = [&, &name = name, place = place](const std::string& why) {
      throw InputError(fmt::format("--pin {}@{} cannot hold: {}", name, place, why), "pin");
    };
    const std::optional<Pipe> pipe = lot.find(name);
    if (!pipe) refuse("there is no such pipe in this lot");
    if (std::ranges::count(plan.rejected, *pipe) > 0) refuse("that pipe is rejected");
    if (plan.set_aside(lot)[*pipe]) refuse("that pipe is on hold, or awaits a scan");
    if (const bool in_string = place >= 1 && place <= string.size();
        (built[*pipe] || (in_string && built[string[place - 1]])) &&
        (!in_string || string[place - 1] != *pipe))
      refuse(built[*pipe] ? "that pipe is welded elsewhere" : "another pipe is welded there");
    if (place < 1 || place > pipes) refuse(fmt::format("the string has {} pipes", pipes));
    if (pinned.try_emplace(place, *pipe).first->second != *pipe)
      refuse(fmt::format("{} is pinned there too", lot.names[pinned[place]]));
    if (places.try_emplace(*pipe, place).first->second != place)
      refuse(fmt::format("it is also pinned at {}", places[*pipe]));
  }
  return pinned;
}

/// Taking the nearest pipe that is not pinned brings every pinned one within reach as soon as any choice can.
void check_pins_in_reach(const Plan& plan, const Lot& lot, std::uint32_t pipes,
                         const std::map<std::uint32_t, Pipe>& pinned) {
  std::vector<bool> is_pinned(lot.pipes());
  const std::vector<Pipe> string = plan.string();
  const std::vector<bool> built = plan.made_pipes(lot);
  for (const auto& [place, pipe] : pinned) is_pinned[pipe] = true;
  std::deque<Pipe> rack;
  std::ranges::copy(plan.rack(lot), std::back_inserter(rack));
  for (std::uint32_t place = 1; place <= pipes && !rack.empty(); ++place) {
    if (place <= string.size() && built[string[place - 1]]) continue;
    const auto pin = pinned.find(place);
    const auto next = std::ranges::find_if(
        rack, [&](Pipe pipe) { return pin != pinned.end() ? pipe == pin->second : !is_pinned[pipe]; });
    if (next - rack.begin() >= *plan.options.reach)
      throw InputError(
          fmt::format("--pin and --reach {} contradict each other: at place {}, {}", *plan.options.reach,
                      place,
                      pin != pinned.end() ? fmt::format("{} still lies {} deep on the rack", lot.names[*next],
                                                        next - rack.begin() + 1)
                                          : "every pipe within reach is pinned to a later one"),
          "pin");
    if (next != rack.end()) rack.erase(next);
  }
}

}  // namespace

void check_outsides(const Plan& plan, const Lot& lot) {
  const PlanOptions& options = plan.options;
  if (!options.wall_limits().any()) return;
  const std::vector<bool> aside = plan.set_aside(lot);
  const std::string_view limit = options.outside_limit_mm ? "outside-limit" : "max-scf";
  for (End end; end.index < lot.ends(); ++end.index)
    if (!aside[end.pipe()] && !lot.has_outside(end))
      throw InputError(
          fmt::format(
              "--{} needs the outside of every end, and {} has none: scan it with one, or --hold the pipe",
              limit, lot.label(end)),
          limit);
}

void check_rules(const Plan& plan, const Lot& lot, std::uint32_t pipes) {
  check_rules_combine(plan.options);
  check_has_outside(plan.options, lot);
  if (plan.options.counterbore) check_counterbore(plan.options);
  check_angles(plan.options, lot);
  const auto pinned = check_pins(plan, lot, pipes);
  Plan made = plan;
  made.welds.resize(plan.welded);
  made.options.seam_within.reset();  // The made pipes may be rolled as one.
  if (auto broken = find_broken_rule(made, lot)) {
    broken->locate("the made welds break a rule");
    throw InputError(*broken);
  }
  if (plan.options.reach && !pinned.empty()) check_pins_in_reach(plan, lot, pipes, pinned);
}

}  // namespace pipefit
