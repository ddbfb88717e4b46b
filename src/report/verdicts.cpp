#include "report/verdicts.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "project/settings.hpp"
#include "report/free_ends.hpp"
#include "report/phrases.hpp"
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
  // Other pipes may reach a length with fewer or with more of them.
  const std::string count = options.length_m && !report.spares.empty()
                                ? fmt::format("Among strings of {} pipes: ", report.pipes())
                                : "";
  if (options.counterbore) return count + counterbore_verdict(report);
  std::string scope = verdict.made > 0
                          ? fmt::format("Welds still to make: worst {:.3f} mm. ", verdict.worst_remaining_mm)
                          : "";
  if (!options.zones.empty())
    scope += fmt::format("The worst takes {:.1f}% of its limit. ", 100 * verdict.worst_remaining_share);
  if (options.only_passing) return scope + length_verdict(report);
  return scope + count +
         (options.goal == PlanGoal::passing ? failing_verdict(verdict) : worst_verdict(report));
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
  if (options.counterbore && !options.bore_sizes_mm.empty())
    rules.push_back(fmt::format("cuts of Ø {} mm", fmt::join(options.bore_sizes_mm, ", ")));
  if (options.reach) add(reach, fmt::format("each pipe among the first {} on the rack", *options.reach));
  if (options.max_turns)
    add(turns, fmt::format("{} of at most {}", counted(report.verdict.turns, "turn"), *options.most_turns()));
  const Stalk pipes = report.string().without_items(report.lot());
  for (const Pin& own : options.pins)
    if (const std::uint32_t place = own.place == Pin::last ? pipes.count : own.place;
        place <= pipes.count &&
        report.lot().names[report.string().entry_at(pipes.first + place - 1).pipe()] == own.pipe)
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
  const PlanOptions& options = report.options();
  if (report.lacking_m() == 0) return "";
  if (options.length_m)
    return fmt::format("The string is {:.2f} m short of the {} m that it is to reach.", report.lacking_m(),
                       *options.length_m);
  return fmt::format("The string has {} pipes and not the {} to be kept, so it is about {:.0f} m short.",
                     report.pipes(), *options.keep, report.lacking_m());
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
  if (const std::vector<FreeEnd> ends = free_ends(report); !ends.empty())
    briefs.push_back(
        {fmt::format("{:.2f} mm at a free end", std::ranges::max(ends, {}, &FreeEnd::hilo_mm).hilo_mm),
         free_ends_verdict(report)});
  if (report.options().has_errors())
    briefs.push_back(
        {fmt::format("{:.3f} mm without the errors", report.verdict.worst_mm), error_verdict(report)});
  const Miss& miss = report.verdict.misses[0];
  briefs.push_back(
      {fmt::format("{} can fail if marks miss by {:g}°", miss.failing, miss.degrees), miss_verdict(report)});
  return briefs;
}

}  // namespace pipefit
