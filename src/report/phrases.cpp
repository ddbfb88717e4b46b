#include "report/phrases.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "project/settings.hpp"
#include "text/phrases.hpp"

namespace pipefit {
namespace {

constexpr std::size_t most_named = 6;

std::string angle_text(const PlanOptions& options, Angle angle) {
  return angle.is_length ? fmt::format("{:g} mm ({:.1f}° on Ø {:.1f} mm)", angle.value,
                                       options.degrees(angle), options.angle_diameter_mm)
                         : fmt::format("{:g}°", angle.value);
}

std::string failing_verdict(const Verdict& verdict) {
  if (verdict.failing == 0) return "Proved optimal: no weld fails.";
  if (verdict.proved_optimal)
    return fmt::format("Proved optimal: no order fails fewer than {}.", counted(verdict.failing, "weld"));
  if (verdict.failing_bound == 0) return "An order with fewer failing welds was neither found nor ruled out.";
  return fmt::format("No order can fail fewer than {}.", counted(verdict.failing_bound, "weld"));
}

std::string worst_verdict(const Report& report) {
  if (report.verdict.proved_optimal) return "Proved optimal: no order does better.";
  if (report.bound().worst_mm == 0)
    return "There is no bound yet on what is possible: sort again to get one.";
  if (report.options().zones.empty())
    return fmt::format("No order can do better than {:.3f} mm.", report.bound().worst_mm);
  return fmt::format("No order can do better than {:.1f}%.",
                     std::floor(1000 * report.verdict.share_bound) / 10);
}

std::string counterbore_verdict(const Report& report) {
  const Verdict& verdict = report.verdict;
  const std::string ends = counted(report.counterbores.size(), "end");
  if (verdict.proved_optimal && report.counterbores.empty() && verdict.failing == 0)
    return "No end needs a counterbore.";
  if (verdict.proved_optimal)
    return fmt::format("{} to counterbore, proved the fewest{}.", ends,
                       verdict.failing > 0 ? ", as are the failing welds" : "");
  if (verdict.failing > verdict.failing_bound)
    return fmt::format("{} to counterbore. {}", ends, failing_verdict(verdict));
  if (report.bound().cuts == 0)
    return fmt::format("{} to counterbore; it is not known whether fewer would do.", ends);
  return fmt::format("{} to counterbore; no order needs fewer than {}.", ends, report.bound().cuts);
}

std::string length_verdict(const Report& report) {
  if (report.bound().length_is_proved || report.spares.empty())
    return worst_verdict(report) + " No longer string passes.";
  return report.verdict.proved_optimal
             ? "No order of as many pipes does better, but a longer string may pass too."
             : worst_verdict(report) + " A longer string may pass too.";
}

}  // namespace

std::string bound_verdict(const Report& report) {
  const Verdict& verdict = report.verdict;
  const PlanOptions& options = report.options();
  if (verdict.made == verdict.welds) return "Every weld is made.";
  if (verdict.unmarked > 0) return "Nothing is proved while a weld awaits a scan.";
  if (options.counterbore) return counterbore_verdict(report);
  std::string scope = verdict.made > 0
                          ? fmt::format("Welds still to make: worst {:.3f} mm. ", verdict.worst_remaining_mm)
                          : "";
  if (!options.zones.empty())
    scope += fmt::format("The worst takes {:.1f}% of its limit. ", 100 * verdict.worst_remaining_share);
  if (options.only_passing) return scope + length_verdict(report);
  return scope + (options.goal == PlanGoal::passing ? failing_verdict(verdict) : worst_verdict(report));
}

std::string limiting_verdict(const Report& report) {
  const std::vector<End>& ends = report.bound().limiting_ends;
  if (ends.empty() || report.verdict.unmarked > 0 || report.options().goal == PlanGoal::passing ||
      report.options().counterbore)
    return "";
  return fmt::format("The bound is set by {}.", listed(report.lot().labels(ends), most_named));
}

std::string error_verdict(const Report& report) {
  const PlanOptions& options = report.options();
  std::vector<std::string> errors;
  if (options.mark_error.value > 0) errors.push_back("a miss of " + angle_text(options, options.mark_error));
  if (options.scan_error_mm > 0)
    errors.push_back(fmt::format("a scan error of {} mm", options.scan_error_mm));
  if (errors.empty()) return "";
  return fmt::format("Welds are judged with {}: the worst is then {:.4f} mm.", fmt::join(errors, " and "),
                     report.verdict.worst_judged_mm);
}

std::string miss_verdict(const Report& report) {
  const auto& [near, far] = report.verdict.misses;
  return fmt::format("If marks are missed by {:g}°, {} can fail; by {:g}°, {}.", near.degrees,
                     counted(near.failing, "weld"), far.degrees, far.failing);
}

std::string rules_verdict(const Report& report) {
  const PlanOptions& options = report.options();
  std::vector<std::string> rules, pins;
  const auto add = [&](Breach::Rule rule, const std::string& text) {
    if (std::ranges::count(report.breaches, rule, &Breach::rule) == 0) rules.push_back(text);
  };
  using enum Breach::Rule;
  if (options.seam_apart.value > 0)
    add(seam_apart, fmt::format("seams {} apart", angle_text(options, options.seam_apart)));
  if (options.seam_within)
    add(seam_within, fmt::format("seams within {} of the top", angle_text(options, *options.seam_within)));
  const std::string_view wall =
      options.wall_limits().any() && has_nominal_walls(report.lot()) ? " on the nominal wall" : "";
  if (options.outside_limit_mm)
    add(outside_limit, fmt::format("outside hi-lo within {} mm{}", *options.outside_limit_mm, wall));
  if (options.max_scf) add(max_scf, fmt::format("SCF within {}{}", *options.max_scf, wall));
  if (options.counterbore) rules.push_back(fmt::format("cuts leave a wall of {} mm", *options.min_wall_mm));
  if (options.reach) add(reach, fmt::format("each pipe among the first {} on the rack", *options.reach));
  if (options.max_turns)
    add(turns, fmt::format("{} of at most {}", counted(report.verdict.turns, "turn"), *options.most_turns()));
  for (const Pin& own : options.pins)
    if (own.place <= report.string().size() &&
        report.lot().names[report.string().entry_at(own.place - 1).pipe()] == own.pipe)
      pins.push_back(spelt(own));
  if (!pins.empty()) rules.push_back("pins " + listed(pins, most_named));
  return rules.empty() ? "" : fmt::format("Kept: {}.", fmt::join(rules, "; "));
}

std::string breach_verdict(const Report& report) {
  std::vector<std::string> clauses;
  for (const Breach& breach : std::span(report.breaches).first(std::min(report.breaches.size(), most_named)))
    clauses.push_back(describe(breach, report.lot(), report.options()));
  if (report.breaches.size() > most_named)
    clauses.push_back(fmt::format("and {} more", report.breaches.size() - most_named));
  return clauses.empty() ? "" : fmt::format("Broken: {}.", fmt::join(clauses, "; "));
}

std::string shortness_verdict(const Report& report) {
  const std::uint32_t pipes = report.string().size(), keep = report.options().keep.value_or(0);
  if (pipes == 0 || pipes >= keep) return "";
  return fmt::format("The string has {} pipes and not the {} to be kept, so it is about {:.0f} m short.",
                     pipes, keep, report.length_m() / pipes * (keep - pipes));
}

std::string stock_verdict(const Report& report) {
  const Verdict& verdict = report.verdict;
  std::vector<std::string> parts;
  if (verdict.made > 0)
    parts.push_back(counted(verdict.made, "weld") + (verdict.made > verdict.welded
                                                         ? fmt::format(" made ({}).", made_ranges(report))
                                                         : " made."));
  double longest_m = 0;
  for (const Stalk& stalk : report.string().stalks) longest_m = std::max(longest_m, report.length_m(stalk));
  if (const std::size_t stalks = report.string().stalks.size(); stalks > 1)
    parts.push_back(fmt::format("{} stalks, the longest {}.", stalks, length_phrase(report, longest_m)));
  const auto add = [&](const std::string& title, const std::vector<Pipe>& pipes) {
    if (!pipes.empty())
      parts.push_back(fmt::format("{}: {}.", title, listed(report.lot().names_of(pipes), most_named)));
  };
  add(counted(report.spares.size(), "spare"), report.spares);
  add("On hold", report.held);
  add("Spares that await a scan", report.unscanned);
  add("Rejected", report.rejected);
  return fmt::format("{}", fmt::join(parts, " "));
}

std::string wall_verdict(const Report& report) {
  const WeldRow *outside = nullptr, *stressed = nullptr;
  std::size_t lacking = 0;
  for (const WeldRow& row : report.welds) {
    lacking += row.mark && !row.mark->wall ? 1 : 0;
    if (!row.mark || !row.mark->wall) continue;
    if (outside == nullptr || row.mark->wall->outside_hilo_mm > outside->mark->wall->outside_hilo_mm)
      outside = &row;
    if (stressed == nullptr || row.mark->wall->scf > stressed->mark->wall->scf) stressed = &row;
  }
  if (outside == nullptr) return "";
  return fmt::format(
      "{} outside hi-lo reaches {:.3f} mm (weld {}), and the estimated stress concentration {:.3f} (weld "
      "{}){}.",
      has_nominal_walls(report.lot()) ? "On the nominal wall, the" : "The",
      outside->mark->wall->outside_hilo_mm, outside->tag.text(), stressed->mark->wall->scf,
      stressed->tag.text(),
      lacking > 0 ? fmt::format(", without {} whose outside is not known", counted(lacking, "weld")) : "");
}

std::string machining_verdict(const Report& report) {
  if (report.counterbores.empty()) return "";
  double metal = 0;
  for (const Counterbore& cut : report.counterbores) metal += cut.metal_mm2;
  const double thinnest = std::ranges::min(report.counterbores, {}, &Counterbore::wall_left_mm).wall_left_mm;
  return fmt::format("The cuts take {:.0f} mm² of metal, and leave a wall of {:.2f} mm or more. {}", metal,
                     std::floor(100 * thinnest + 0.005) / 100, scan_again_advice);
}

std::vector<std::string> line_verdicts(const Report& report) {
  constexpr std::size_t most = 12;
  std::vector<std::string> awaiting, over, verdicts;
  for (const WeldRow& row : report.welds) {
    for (const End end : {row.fixed, row.loose})
      if (report.project.ledger.void_scans.contains(end))
        awaiting.push_back(fmt::format("{} (weld {})", report.lot().label(end), row.tag.text()));
    if (row.measures_over())
      over.push_back(fmt::format("weld {} ({:g} mm)", row.tag.text(), *row.measured_mm));
  }
  const auto add = [&](std::string_view title, const std::string& list) {
    if (!list.empty()) verdicts.push_back(fmt::format("{}: {}.", title, list));
  };
  if (!report.breaches.empty()) verdicts.push_back(breach_verdict(report));
  add("Measured over the limit", listed(over, most));

  add("Awaiting a scan", listed(awaiting, most));
  add("Made on a counterbore, and awaiting a gauge or a scan",
      tags_of(report.welds, &WeldRow::awaits_gauge, most));
  add("Tight welds, with under 2° to spare on one side",
      tags_of(report.welds, [](const WeldRow& row) { return row.is_tight() && !row.made; }, most));
  return verdicts;
}

std::vector<Brief> briefs_of(const Report& report) {
  std::vector<Brief> briefs;
  std::vector<std::string> stock;
  if (const std::size_t stalks = report.string().stalks.size(); stalks > 1)
    stock.push_back(counted(stalks, "stalk"));
  if (!report.spares.empty()) stock.push_back(counted(report.spares.size(), "spare"));
  if (!report.held.empty()) stock.push_back(fmt::format("{} on hold", report.held.size()));
  if (!report.rejected.empty()) stock.push_back(fmt::format("{} rejected", report.rejected.size()));
  if (!stock.empty()) briefs.push_back({listed(stock, stock.size()), stock_verdict(report)});
  if (!report.counterbores.empty())
    briefs.push_back(
        {counted(report.counterbores.size(), "end") + " to counterbore", machining_verdict(report)});
  if (report.options().has_errors())
    briefs.push_back(
        {fmt::format("{:.3f} mm without the errors", report.verdict.worst_mm), error_verdict(report)});
  const Miss& miss = report.verdict.misses[0];
  briefs.push_back(
      {fmt::format("{} can fail if marks miss by {:g}°", miss.failing, miss.degrees), miss_verdict(report)});
  return briefs;
}

std::vector<Due> what_is_due(const Report& report) {
  constexpr std::size_t most = 12;
  const Lot& lot = report.lot();
  std::vector<Due> due;
  const auto add = [&](std::string_view what, std::string_view advice, const std::string& list) {
    if (!list.empty()) due.push_back({what, fmt::format("{}: {}", advice, list)});
  };
  const auto welds = [&](const auto& holds) { return tags_of(report.welds, holds, most); };
  add("cut-out", "Cut out the failed welds, or withdraw their readings if those are wrong",
      welds([](const WeldRow& row) { return row.made && row.fails(); }));
  add("mend", "Mend the failing welds", welds([](const WeldRow& row) { return !row.made && row.fails(); }));
  if (!report.breaches.empty()) {
    const Breach& breach = report.breaches.front();
    const auto weld = std::ranges::find(report.welds, breach.place, &WeldRow::number);
    const bool is_welded =
        breach.rule >= Breach::Rule::seam_apart && weld != report.welds.end() && weld->made;
    add("rules",
        is_welded        ? "Cut out the weld, or change the rule"
        : breach.is_fact ? "Change the rule"
                         : "Mend the string, or change the rule",
        describe(breach, lot, report.options()));
  }
  if (report.string().size() < report.options().keep)
    add("fill", "Bring in more pipes, and mend",
        counted(*report.options().keep - report.string().size(), "pipe") + " short");
  if (report.verdict.made < report.verdict.welds)
    add("issue", "Issue a revision",
        report.changes.since == nullptr ? "the crew has none"
        : report.changes.empty()        ? ""
                                        : changes_phrase(report.changes));
  const std::set<End>& void_scans = report.project.ledger.void_scans;
  add("scan", "Scan again", listed(lot.labels(std::vector(void_scans.begin(), void_scans.end())), most));
  add("gauge", "Gauge the welds that were made on counterbores", welds(&WeldRow::awaits_gauge));
  add("machine", "Machine the ends of the welds", welds(&WeldRow::awaits_machining));
  add("hold", "Restore or reject the pipes on hold", listed(lot.names_of(report.held), most));
  if (const auto next = std::ranges::find(report.welds, false, &WeldRow::made); next != report.welds.end())
    add("weld", fmt::format("Make weld {} next", next->tag.text()),
        fmt::format("{} to go", report.verdict.welds - report.verdict.made));
  return due;
}

std::string tags_of(std::span<const WeldRow> welds, const std::function<bool(const WeldRow&)>& holds,
                    std::size_t most) {
  std::vector<std::string> tags;
  for (const WeldRow& row : welds)
    if (holds(row)) tags.push_back(row.tag.text());
  return listed(tags, most);
}

std::string made_ranges(const Report& report) {
  return weld_ranges(report.string(), report.project.ledger.made_along(report.string()));
}

std::string weld_ranges(const String& string, const std::vector<bool>& is_named) {
  std::vector<std::string> ranges;
  for (std::size_t first = 0, last = 0; first < is_named.size(); first = ++last) {
    while (last < is_named.size() && is_named[last]) ++last;
    if (last > first)
      ranges.push_back(string.welds[first].tag.text() +
                       (last == first + 1 ? "" : "-" + string.welds[last - 1].tag.text()));
  }
  return listed(ranges, 20);
}

std::string changes_phrase(const Changes& changes) {
  std::vector<std::string> parts;
  const auto add = [&](std::size_t count, std::string_view noun, std::string_view what) {
    if (count > 0) parts.push_back(fmt::format("{} {}", counted(count, noun), what));
  };
  add(changes.new_marks(), "weld", "changed");
  add(changes.count(Changes::Kind::removed), "weld", "removed");
  add(std::ranges::count_if(changes.pipes, &Changes::OfPipe::moves), "pipe", "moved to another stalk");
  add(changes.count(Changes::Kind::withdrawn), "mark", "withdrawn");
  add(changes.count(Changes::Kind::released), "mark", "released");
  if (changes.first_seam_moved) parts.emplace_back("the first pipe rolled");
  return parts.empty() ? "no changes" : listed(parts, parts.size());
}

std::string joint_phrase(const Lot& lot, End fixed, End loose, std::optional<double> mark_deg) {
  return fmt::format("{} to {}{}", lot.label(fixed), lot.label(loose),
                     mark_deg ? fmt::format(" at {:.1f}°", *mark_deg) : ", no mark");
}

std::string hilo_text(float hilo_mm, float limit_mm, int decimals) {
  while (decimals < 6 && !passes(hilo_mm, limit_mm) && hilo_mm - limit_mm < std::pow(10, -decimals))
    ++decimals;
  return fmt::format("{:.{}f}", hilo_mm, decimals);
}

std::string step_phrase(const WeldRow& row, int decimals) {
  return row.mark ? hilo_text(row.decisive_mm(), row.limit_mm, decimals) + " mm" : "awaits a scan";
}

std::string figures_phrase(const PrintedFigures& figures, double mark_deg) {
  const auto& [limit_mm, tape, window] = figures;
  return fmt::format(
      "{}limit {} mm, {}", tape ? fmt::format("tape {:.0f} mm, ", tape->mm(mark_deg)) : "", limit_mm,
      !window       ? "no window"
      : window->any ? "any rotation"
                    : fmt::format("window −{:.1f}° +{:.1f}°", window->below_deg, window->above_deg));
}

std::array<std::string, 2> change_phrases(const Report& report, const Changes::OfWeld& change) {
  const Lot& lot = report.lot();
  const std::optional<Mark>& was = change.was;
  const WeldRow* now = change.now ? &report.welds[*change.now] : nullptr;
  if (was && now != nullptr && was->figures && was->is(report.string().welds[*change.now]) &&
      change.is_repainted()) {
    const auto phrase = [&](const PrintedFigures& figures) {
      const bool has_other_girth = figures.tape && was->figures->tape != now->tape;
      return figures_phrase(figures, now->mark->mark_deg) +
             (has_other_girth ? fmt::format(", on Ø {:.1f}", figures.tape->diameter_mm) : "");
    };
    return {phrase(*was->figures), phrase(now->figures())};
  }
  return {was ? joint_phrase(lot, was->fixed, was->loose, was->printed_deg(lot.points)) : "new",
          now != nullptr ? joint_phrase(lot, now->fixed, now->loose, now->printed_deg()) : "removed"};
}

std::string limits_phrase(const Report& report) {
  const float limit_mm = report.options().limit_mm;
  const bool is_one =
      report.options().zones.empty() &&
      std::ranges::count(report.welds, limit_mm, &WeldRow::limit_mm) == std::ssize(report.welds);
  return is_one ? fmt::format("the {} mm limit", limit_mm) : "their limits";
}

std::string length_phrase(const Report& report, double metres) {
  return fmt::format("{:.1f} m{}", metres, report.has_nominal_lengths() ? " nominal" : "");
}

std::string seam_place(double roll_deg) {
  const double degrees = std::round(std::abs(roll_deg));
  return degrees == 0 ? "on top" : fmt::format("{:.0f}° {}", degrees, roll_deg > 0 ? "left" : "right");
}

Whereabouts whereabouts(const Report& report, End end) {
  using enum Whereabouts::Kind;
  if (std::ranges::binary_search(report.rejected, end.pipe())) return {set_aside, "rejected"};
  if (std::ranges::binary_search(report.held, end.pipe())) return {set_aside, "on hold"};
  if (std::ranges::binary_search(report.spares, end.pipe())) return {spare, "spare"};
  if (report.weld_numbers[end.index] == 0) return {in_string, "a free end"};
  const WeldRow& row = report.welds[report.weld_numbers[end.index] - 1];
  return {in_string, row.made ? "made" : "weld " + row.tag.text()};
}

}  // namespace pipefit
