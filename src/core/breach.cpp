#include "core/breach.hpp"

#include <algorithm>
#include <cmath>
#include <deque>

#include "core/wall.hpp"

namespace pipefit {
namespace {

using Rule = Breach::Rule;

/// Each section must be whole, the way round that it lies, and in its turn.
void walk_sections(const Rules& rules, std::span<const End> entries, Walk& walk) {
  for (const End tip : entries.empty() ? std::vector<End>() : std::vector{entries.front(), entries.back()})
    if (rules.lot().is_item(tip.pipe()) && !rules.is_in_section(tip.pipe()))
      return walk.breaches.push_back(
          {.rule = Rule::sections, .pipe = tip.pipe(), .distance = Breach::hopeless});
  if (rules.yard().sections.empty()) return;
  std::uint32_t built = 0;
  for (std::uint32_t place = 0; place < entries.size(); ++place) {
    const Pipe pipe = entries[place].pipe();
    if (!rules.is_in_section(pipe)) continue;
    const Weld* made = rules.made_weld(entries[place].other());
    const bool is_whole = rules.made_weld(entries[place]) == nullptr &&
                          (made == nullptr || made->loose == entries[(place + 1) % entries.size()]);
    // A ring's last section may run on into its first place.
    const bool is_in_turn = rules.number_in_sections(pipe) == ++built || rules.options().ring;
    if (!is_in_turn || !is_whole || (built == 1 && place > 0 && rules.lead() != nullptr))
      return walk.breaches.push_back(
          {.rule = Rule::sections, .pipe = pipe, .place = place, .distance = Breach::hopeless});
  }
  const auto is_elsewhere = [](std::optional<End> item, End entry) { return item && item != entry; };
  if (built + rules.yard().rack.size() != rules.usable_pipes() ||
      is_elsewhere(rules.start_item(), entries.front()) || is_elsewhere(rules.end_item(), entries.back()))
    walk.breaches.push_back({.rule = Rule::sections, .distance = Breach::hopeless});
}

void walk_pins(const Rules& rules, std::span<const End> entries, Walk& walk) {
  for (const Rules::PinnedPipe& pin : rules.pins()) {
    const Pipe pipe = pin.pipe;
    const std::uint32_t place = rules.place_of(pin, entries.size());
    if (place < entries.size() && entries[place].pipe() == pipe) continue;
    const auto found =
        static_cast<std::uint32_t>(std::ranges::find(entries, pipe, &End::pipe) - entries.begin());
    const std::uint32_t distance =
        found == entries.size() ? Breach::hopeless : std::max(found, place) - std::min(found, place);
    walk.breaches.push_back({Rule::pin, pipe, place, 0, distance, !pin.binds});
  }
}

bool was_taken(const Rules& rules, std::span<const End> entries, std::uint32_t place) {
  return place > 0 && std::ranges::any_of(rules.yard().taken, [&](const Yard::Taken& taken) {
           return taken.fixed == entries[place - 1].other() && taken.loose == entries[place];
         });
}

void walk_turns(const Rules& rules, std::span<const End> entries, Walk& walk) {
  const std::optional<std::uint32_t> most = rules.options().most_turns();
  std::uint32_t turns = 0, chosen = 0;
  for (std::uint32_t place = 0; most && place < entries.size(); ++place) {
    if (entries[place].side() == Side::north || rules.lot().is_item(entries[place].pipe())) continue;
    ++turns;
    chosen += rules.is_built(entries[place].pipe()) || was_taken(rules, entries, place) ? 0 : 1;
  }
  const std::uint32_t too_many = chosen - std::min(chosen, rules.turns_left());
  if (turns > most.value_or(turns))
    walk.breaches.push_back({.rule = Rule::turns,
                             .found = static_cast<double>(turns),
                             .distance = too_many,
                             .is_fact = too_many == 0});
}

void walk_rack(const Rules& rules, std::span<const End> entries, Walk& walk) {
  if (!rules.options().reach) return;
  std::deque<Pipe> rack(rules.yard().rack.begin(), rules.yard().rack.end());
  for (std::uint32_t place = 0; place < entries.size(); ++place) {
    const Pipe pipe = entries[place].pipe();
    if (rules.is_in_section(pipe)) continue;
    const auto found = std::ranges::find(rack, pipe);
    const auto depth = static_cast<std::uint32_t>(found - rack.begin());
    if (depth >= *rules.options().reach)
      walk.breaches.push_back({Rule::reach, pipe, place, depth + 1.0, 1, was_taken(rules, entries, place)});
    walk.work += depth + 10;
    if (found != rack.end()) rack.erase(found);
  }
}

void walk_seams(const Rules& rules, const String& string, Walk& walk) {
  const PlanOptions& options = rules.options();
  const WeldRule rule = rules.weld_rule();
  for (std::uint32_t at = 0; options.seam_apart.value > 0 && at < string.welds.size(); ++at)
    if (const Weld& weld = string.welds[at]; !rule.keeps_seams(weld))
      walk.breaches.push_back({Rule::seam_apart, weld.loose.pipe(), at + 1,
                               std::abs(seam_offset_deg(weld, rules.lot())), 1,
                               rules.made_weld(weld.fixed) != nullptr});
  if (!options.seam_within) return;
  constexpr double rounding_deg = 1e-3;
  const std::vector<double> rolls = string.seam_rolls_deg(rules.lot());
  for (std::uint32_t place = 0; place < string.size(); ++place)
    if (const Pipe pipe = string.entry_at(place).pipe();
        std::abs(rolls[place]) > options.degrees(*options.seam_within) + rounding_deg)
      walk.breaches.push_back(
          {Rule::seam_within, pipe, place, std::abs(rolls[place]), 1, rules.is_built(pipe)});
}

}  // namespace

std::uint32_t Walk::distance() const {
  std::uint32_t sum = 0;
  for (const Breach& breach : breaches)
    sum = std::min(sum + (breach.is_fact ? 0 : breach.distance), Breach::hopeless);
  return sum;
}

const Breach* Walk::first_fault() const {
  const auto found = std::ranges::find(breaches, false, &Breach::is_fact);
  return found != breaches.end() ? &*found : nullptr;
}

Walk walk(const Rules& rules, std::span<const End> entries) {
  Walk found;
  for (const auto follow : {walk_sections, walk_pins, walk_turns, walk_rack}) follow(rules, entries, found);
  return found;
}

Walk walk(const Rules& rules, const String& string, bool checks_wall) {
  Walk found = walk(rules, string.entries());
  walk_seams(rules, string, found);
  for (std::uint32_t at = 0; checks_wall && at < string.welds.size(); ++at)
    if (const auto breach = wall_breach(rules, string.welds[at], at + 1)) found.breaches.push_back(*breach);
  return found;
}

std::optional<Breach> wall_breach(const Rules& rules, const Weld& weld, std::uint32_t place) {
  const WallLimits limits = rules.options().wall_limits();
  if (!limits.any() || rules.awaits_scan(weld) || rules.weld_rule().keeps_wall(weld)) return std::nullopt;
  const WallFigures figures = WallPair(rules.lot(), weld.fixed, weld.loose).figures(weld.step);
  const bool is_outside = !figures.keeps({limits.outside_mm});
  return Breach{is_outside ? Rule::outside_limit : Rule::max_scf,
                weld.loose.pipe(),
                place,
                is_outside ? figures.outside_hilo_mm : figures.scf,
                1,
                rules.made_weld(weld.fixed) != nullptr};
}

std::string_view option_of(const Breach& breach, const PlanOptions& options) {
  constexpr std::array<std::string_view, 8> names{"",           "pin",         "max-turns",     "reach",
                                                  "seam-apart", "seam-within", "outside-limit", "max-scf"};
  return breach.rule == Rule::turns && options.no_flip ? "no-flip" : name_in(names, breach.rule);
}

std::string describe(const Breach& breach, const Lot& lot, const PlanOptions& options) {
  const std::string& pipe = lot.names[breach.pipe];
  switch (breach.rule) {
    case Rule::sections:
      return "the end items or the pipes of made welds are not where they must be";
    case Rule::pin:
      return std::ranges::count(options.pins, Pin{pipe, Pin::last}) > 0
                 ? fmt::format("{} is not the last pipe of the string, as --pin asks", pipe)
                 : fmt::format("{} is not pipe {} of the string, as --pin asks", pipe,
                               breach.place + (options.start_with ? 0 : 1));
    case Rule::turns:
      return fmt::format("the pipes that are turned end for end number {}, and --{} allows {}", breach.found,
                         option_of(breach, options), *options.most_turns());
    case Rule::reach:
      return fmt::format("{} lies {} deep on the rack when it is needed, and --reach is {}", pipe,
                         breach.found, *options.reach);
    case Rule::seam_apart:
      return fmt::format(
          "the seams of the weld that adds {} are {:.1f}° apart, and --seam-apart asks for {:.1f}°", pipe,
          breach.found, options.degrees(options.seam_apart));
    case Rule::seam_within:
      return fmt::format("the seam of {} lies {:.1f}° from the top, and --seam-within allows {:.1f}°", pipe,
                         breach.found, options.degrees(*options.seam_within));
    case Rule::outside_limit:
      return fmt::format("the weld that adds {} has an outside hi-lo of {:.3f} mm, and --outside-limit is {}",
                         pipe, breach.found, *options.outside_limit_mm);
    default:
      return fmt::format("the weld that adds {} has a stress concentration of {:.4f}, and --max-scf is {}",
                         pipe, breach.found, *options.max_scf);
  }
}

}  // namespace pipefit
