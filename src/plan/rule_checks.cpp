#include "plan/rule_checks.hpp"

#include <map>

#include "core/breach.hpp"
#include "core/limits.hpp"
#include "plan/stalks.hpp"

namespace pipefit {
namespace {

void check_combination(const PlanOptions& options) {
  std::vector<std::string_view> given;
  if (options.keep) given.emplace_back("--keep");
  if (options.length_m) given.emplace_back("--length");
  if (options.only_passing) given.emplace_back("--only-passing");
  if (options.ring) given.emplace_back("--ring");
  if (given.size() > 1)
    throw InputError(fmt::format("{} and {} exclude one another: choose one", given[0], given[1]));
  if (options.no_flip) given.emplace_back("--no-flip");
  if (!given.empty() && options.method != Method::best)
    throw InputError(fmt::format("--method {} does not take {}: use --method best", name_of(options.method),
                                 given.front()));

  const std::string_view placed = options.place_rule();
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
  if (options.ring && options.start_with) throw InputError("a --ring has no start for --start-with", "ring");
  if (options.start_with && options.end_with && options.start_with->name == options.end_with->name)
    throw InputError(fmt::format("--start-with and --end-with both name {}", options.end_with->name),
                     "end-with");
  if (options.zones.size() > Zone::most)
    throw InputError(fmt::format("there may be at most {} zones", Zone::most), "zone");
}

void check_counterbore(const PlanOptions& options) {
  if (!options.min_wall_mm)
    throw InputError("--counterbore needs --min-wall MM, the least wall that a cut may leave", "min-wall");
  const double room = double{options.least_limit()} - options.counterbore_margin_mm - options.scan_error_mm;
  if (room <= 0)
    throw InputError(fmt::format("--counterbore-margin and --scan-error leave nothing of the limit of {} mm",
                                 options.least_limit()),
                     "counterbore-margin");
  if (options.bore_sizes_mm.empty() && !(options.diameter_step_mm < 2 * room - 1e-6))
    throw InputError(
        fmt::format("--diameter-step {:g} must be under twice the {:.4g} mm that the limit leaves after any "
                    "--counterbore-margin and --scan-error",
                    options.diameter_step_mm, room),
        "diameter-step");
}

/// A size that is no diameter of these bores was given in another unit, or as a radius.
void check_bore_sizes(const PlanOptions& options, const Lot& lot) {
  const double bore = 2 * mean_radius(lot.profile({0}));
  for (const double size : options.bore_sizes_mm)
    if (size < 0.8 * bore || size > 1.25 * bore)
      throw InputError(
          fmt::format("--bore-sizes {:g} is no diameter to cut a bore of {:.1f} mm to", size, bore),
          "bore-sizes");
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
  const double apart = options.planned_gap_deg();
  const std::string_view with_miss = options.mark_error.value > 0 ? ", with the --mark-error," : "";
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
            "--seam-apart {:g}{} cannot hold: marks move in steps of {:.3g}°, which allow at most {:.4g}°",
            apart, with_miss, 360.0 / lot.points,
            360.0 * static_cast<double>(widest) / parts_of_step / lot.points),
        "seam-apart");
  if (!options.seam_within) return;
  const std::int64_t sector = in_parts(2 * options.degrees(*options.seam_within), lot.points);
  if (gap > (on_steps ? sector / parts_of_step * parts_of_step : sector))
    throw InputError(fmt::format("--seam-apart {:.4g}{} and --seam-within {:.4g} contradict each other: two "
                                 "seams in that sector cannot be so far apart",
                                 apart, with_miss, options.degrees(*options.seam_within)),
                     "seam-within");
}

/// The pipe that is pinned at each place, but for the pins that facts have broken.
std::map<std::uint32_t, Pipe> check_pins(const Rules& rules, std::uint32_t pipes) {
  std::map<std::uint32_t, Pipe> pinned;
  std::map<Pipe, std::uint32_t> places;
  for (std::size_t at = 0; at < rules.pins().size(); ++at) {
    const Rules::PinnedPipe& pin = rules.pins()[at];
    const auto refuse = [&](const std::string& why) {
      throw InputError(fmt::format("--pin {} cannot hold: {}", rules.options().pins[at].text(), why), "pin");
    };
    if (rules.lot().is_item(pin.pipe)) refuse("that is an end item");
    if (!pin.binds) continue;
    const std::uint32_t place = rules.place_of(pin, pipes);
    if (place + (rules.end_item() ? 1 : 0) >= pipes)
      refuse(fmt::format("the string has {} pipes", pipes - rules.items()));
    if (pinned.try_emplace(place, pin.pipe).first->second != pin.pipe)
      refuse(fmt::format("{} is pinned there too", rules.lot().names[pinned[place]]));
    if (places.try_emplace(pin.pipe, place).first->second != place)
      refuse(fmt::format("it is also pinned at {}", places[pin.pipe] + (rules.start_item() ? 0 : 1)));
  }
  return pinned;
}

/// Taking the nearest pipe that is not pinned brings every pinned one within reach as soon as any choice can.
void check_pins_in_reach(const Rules& rules, std::uint32_t pipes,
                         const std::map<std::uint32_t, Pipe>& pinned) {
  std::vector<std::optional<End>> placed(pipes);
  std::vector<Pipe> others = rules.yard().rack;
  for (const auto& [place, pipe] : pinned) {
    placed[place] = End::of(pipe, Side::north);
    std::erase(others, pipe);
  }
  std::vector<std::uint32_t> firsts = rules.places_ahead(pipes);
  if (rules.lead() != nullptr) firsts.insert(firsts.begin(), 0);
  for (std::size_t at = 0; at < firsts.size(); ++at)
    for (std::uint32_t nth = 0; nth < rules.yard().sections[at].pipes(); ++nth)
      placed.at(firsts[at] + nth) = rules.yard().sections[at].entry_at(nth);
  Entries entries(pipes);
  for (std::size_t place = 0, next = 0; place < pipes; ++place)
    entries[place] = placed[place] ? *placed[place] : End::of(others.at(next++ % others.size()), Side::north);
  for (const Breach& breach : walk(rules, entries).breaches)
    if (breach.rule == Breach::Rule::reach)
      throw InputError(fmt::format("--pin and --reach contradict each other: at place {}, {}",
                                   breach.place + (rules.start_item() ? 0 : 1),
                                   describe(breach, rules.lot(), rules.options())),
                       "pin");
}

void check_sections(const Rules& rules) {
  const PlanOptions& options = rules.options();
  if (rules.yard().sections.empty()) return;
  if (options.ring)
    throw InputError(
        "a --ring cannot be sorted again once welds are made: sort with --ring=off to go on as an open "
        "string",
        "ring");
  const Section& last = rules.yard().sections.back();
  if (!rules.end_item() && last.place + last.welds.size() + 1 > rules.usable_pipes())
    throw InputError(
        "the ring is closed, so there is nothing left to sort: give --cut-out for its last weld if that has "
        "been cut out");
  if (!rules.sections_ahead().empty() && options.only_passing)
    throw InputError(
        "a string of --only-passing cannot be sorted while welds are made out of order: make those between "
        "first");
}

}  // namespace

void check_options(const PlanOptions& options, const Lot& lot) {
  limits::check_pipe_count(lot.pipes());
  check_combination(options);
  if (!std::isfinite(options.limit_mm) || options.limit_mm < 0)
    throw InputError(fmt::format("--limit must be a hi-lo of 0 mm or more, not {}", options.limit_mm));
  if (const std::size_t pipes = lot.pipes() - lot.items.size();
      options.keep && (*options.keep < 2 || *options.keep > pipes))
    throw InputError(
        fmt::format("--keep must be from 2 to the {} pipes in stock, not {}", pipes, *options.keep));
  check_has_outside(options, lot);
  if (options.counterbore) check_counterbore(options);
  check_bore_sizes(options, lot);
  check_angles(options, lot);
}

void check_walls_are_measured(const Lot& lot) {
  if (has_nominal_walls(lot))
    throw InputError(
        "--counterbore needs measured walls, and most ends here have a constant one, which is the nominal: "
        "the wall that a cut leaves would not be known. Scan the outside or the wall all round",
        "counterbore");
}

void check_sort(const Rules& rules) {
  check_options(rules.options(), rules.lot());
  if (rules.options().counterbore) check_walls_are_measured(rules.lot());
  check_sections(rules);
  check_rules(rules);
}

void check_rules(const Rules& rules) {
  if (rules.usable_pipes() < limits::min_pipes + rules.items())
    throw InputError("so many pipes are held or rejected that fewer than two are left");
  const std::uint32_t pipes = rules.wanted_places();
  const std::vector<std::uint32_t> firsts = rules.places_ahead(pipes);
  std::uint32_t built = rules.lead_pipes();
  for (std::size_t at = 0; at < firsts.size(); ++at)
    built = std::max(built, firsts[at]) + rules.sections_ahead()[at].pipes();
  if (pipes < built)
    throw InputError(fmt::format("--keep {} is less than the {} pipes {}", pipes - rules.items(),
                                 built - rules.items(),
                                 firsts.empty() ? "already welded" : "up to the last made weld"));
  check_stalk_options(rules);
  check_outsides(rules);
  const auto pinned = check_pins(rules, pipes);

  if (rules.options().reach && !pinned.empty()) check_pins_in_reach(rules, pipes, pinned);
}

void check_outsides(const Rules& rules) {
  const Lot& lot = rules.lot();
  if (!rules.options().wall_limits().any()) return;
  const std::string_view limit = rules.options().outside_limit_mm ? "outside-limit" : "max-scf";
  const auto is_round_item = [&](Pipe pipe) {
    return std::ranges::any_of(rules.options().items(), [&](const EndItem& item) {
      return item.round_mm > 0 && item.name == lot.names[pipe];
    });
  };
  for (End end; end.index < lot.ends(); ++end.index)
    if (rules.is_usable(end.pipe()) && !lot.has_outside(end) && !is_round_item(end.pipe()))
      throw InputError(
          fmt::format(
              "--{} needs the outside of every end, and {} has none: scan it with one, or --hold the pipe",
              limit, lot.label(end)),
          limit);
}

}  // namespace pipefit
