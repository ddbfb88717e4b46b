#include "project/plan_phrases.hpp"

#include <fmt/ranges.h>

#include "project/machining.hpp"
#include "project/rule_text.hpp"
#include "text/phrases.hpp"

#include <algorithm>
#include <cmath>

namespace pipefit {
namespace {

std::string angle_text(const PlanOptions& options, Angle angle) {
  return angle.is_length ? fmt::format("{:g} mm ({:.1f}° on Ø {:.1f} mm)", angle.value,
                                       options.degrees(angle), options.angle_diameter_mm)
                         : fmt::format("{:g}°", angle.value);
}

std::string failing_verdict(const Plan& plan) {
  if (plan.failing() == 0) return "Proved optimal: no weld fails.";
  if (plan.proved_optimal())
    return fmt::format("Proved optimal: no order fails fewer than {}.", counted(plan.failing(), "weld"));
  if (plan.failing_bound() == 0) return "An order with fewer failing welds was neither found nor ruled out.";
  return fmt::format("No order can fail fewer than {}.", counted(plan.failing_bound(), "weld"));
}

std::string worst_verdict(const Plan& plan) {
  if (plan.proved_optimal()) return "Proved optimal: no order does better.";
  if (plan.lower_bound_mm == 0) return "There is no bound yet on what is possible: sort again to get one.";
  if (plan.options.zones.empty())
    return fmt::format("No order can do better than {:.3f} mm.", plan.lower_bound_mm);
  return fmt::format("No order can do better than {:.1f}%.", std::floor(1000 * plan.share_bound()) / 10);
}

std::string counterbore_verdict(const Plan& plan) {
  const std::string ends = counted(plan.cut_ends(), "end");
  if (plan.proved_optimal())
    return plan.cut_ends() == 0 && plan.failing() == 0
               ? "No end needs a counterbore."
               : fmt::format("{} to counterbore, proved the fewest{}.", ends,
                             plan.failing() > 0 ? ", as are the failing welds" : "");
  if (plan.failing() > plan.failing_bound())
    return fmt::format("{} to counterbore. {}", ends, failing_verdict(plan));
  return plan.least_cuts == 0
             ? fmt::format("{} to counterbore; it is not known whether fewer would do.", ends)
             : fmt::format("{} to counterbore; no order needs fewer than {}.", ends, plan.least_cuts);
}

std::string length_verdict(const Plan& plan) {
  if (plan.length_is_proved || plan.spares.empty()) return worst_verdict(plan) + " No longer string passes.";
  return plan.proved_optimal() ? "No order of as many pipes does better, but a longer string may pass too."
                               : worst_verdict(plan) + " A longer string may pass too.";
}

}  // namespace

std::string bound_verdict(const Plan& plan) {
  if (plan.welded == plan.welds.size()) return "Every weld is made.";
  if (plan.awaiting() > 0) return "Nothing is proved while a weld awaits a scan.";
  if (plan.options.counterbore) return counterbore_verdict(plan);
  std::string scope = plan.made_count() > 0
                          ? fmt::format("Welds still to make: worst {:.3f} mm. ", plan.worst_remaining_mm())
                          : "";
  if (!plan.options.zones.empty())
    scope += fmt::format("The worst takes {:.1f}% of its limit. ", 100 * plan.worst_remaining_share());
  if (plan.options.only_passing) return scope + length_verdict(plan);
  return scope + (plan.options.goal == PlanGoal::passing ? failing_verdict(plan) : worst_verdict(plan));
}

std::string error_verdict(const Plan& plan) {
  const PlanOptions& options = plan.options;
  std::vector<std::string> errors;
  if (options.mark_error.value > 0) errors.push_back("a miss of " + angle_text(options, options.mark_error));
  if (options.scan_error_mm > 0)
    errors.push_back(fmt::format("a scan error of {} mm", options.scan_error_mm));
  if (errors.empty()) return "";
  return fmt::format("Welds are judged with {}: the worst is then {:.4f} mm.", fmt::join(errors, " and "),
                     plan.worst_judged_mm());
}

std::string miss_verdict(const Misses& misses) {
  return fmt::format("If marks are missed by {:g}°, {} can fail; by {:g}°, {}.", misses[0].degrees,
                     counted(misses[0].failing, "weld"), misses[1].degrees, misses[1].failing);
}

std::string rules_verdict(const Plan& plan) {
  const PlanOptions& options = plan.options;
  std::vector<std::string> rules, pins;
  if (options.seam_apart.value > 0)
    rules.push_back(fmt::format("seams {} apart", angle_text(options, options.seam_apart)));
  if (options.seam_within)
    rules.push_back(fmt::format("seams within {} of the top", angle_text(options, *options.seam_within)));
  if (options.outside_limit_mm)
    rules.push_back(fmt::format("outside hi-lo within {} mm", *options.outside_limit_mm));
  if (options.max_scf) rules.push_back(fmt::format("SCF within {}", *options.max_scf));
  if (options.counterbore) rules.push_back(fmt::format("cuts leave a wall of {} mm", *options.min_wall_mm));
  if (options.reach) rules.push_back(fmt::format("each pipe among the first {} on the rack", *options.reach));
  if (options.max_turns)
    rules.push_back(fmt::format("{} of at most {}", counted(plan.turns(), "turn"), *options.most_turns()));
  for (const Pin& pin : options.pins) pins.push_back(spelt(pin));
  if (!pins.empty()) rules.push_back("pins " + listed(pins, 6));
  return rules.empty() ? "" : fmt::format("Kept: {}.", fmt::join(rules, "; "));
}

std::string made_ranges(const Plan& plan) {
  std::vector<std::string> ranges;
  for (std::size_t first = 0, last = 0; first < plan.welds.size(); first = ++last) {
    while (last < plan.welds.size() && plan.is_made(last)) ++last;
    if (last > first)
      ranges.push_back(last == first + 1 ? std::to_string(last) : fmt::format("{}-{}", first + 1, last));
  }
  return listed(ranges, 20);
}

std::string shortness_verdict(const Plan& plan) {
  const std::size_t pipes = plan.string().size();
  if (pipes == 0 || pipes >= plan.options.keep.value_or(0)) return "";
  return fmt::format(
      "The string has {} pipes and not the {} to be kept, so it is {:.1f} m short.", pipes,
      *plan.options.keep,
      plan.length_m() / static_cast<double>(pipes) * static_cast<double>(*plan.options.keep - pipes));
}

std::string revision_phrase(const Project& project) {
  const Revision* revision = project.revision();
  return revision == nullptr ? ""
                             : fmt::format("revision {} of {}{}", revision->name, revision->stamp.date,
                                           changes_of(project).empty() ? "" : ", edited since");
}

std::string changes_phrase(const Changes& changes) {
  std::vector<std::string> parts;
  const auto add = [&](std::size_t count, std::string_view noun, std::string_view what) {
    if (count > 0) parts.push_back(fmt::format("{} {}", counted(count, noun), what));
  };
  const auto changed = static_cast<std::size_t>(
      std::ranges::count_if(changes.welds, [](const auto& weld) { return weld.now.has_value(); }));
  add(changed, "weld", "changed");
  add(changes.welds.size() - changed, "weld", "removed");
  add(std::ranges::count_if(changes.pipes, &Changes::OfPipe::moves), "pipe", "moved to another stalk");
  add(changes.suspended.size(), "mark", "withdrawn");
  add(changes.resumed.size(), "mark", "released");
  if (changes.first_seam_moved) parts.emplace_back("the first pipe rolled");
  return parts.empty() ? "no changes" : listed(parts, parts.size());
}

std::string direction_of(const Input& input) {
  constexpr std::array<std::string_view, 4> phrases{"counter-clockwise", "North ends clockwise",
                                                    "South ends clockwise", "both ends clockwise"};
  return input.is_tally    ? "tally"
         : input.clockwise ? std::string(name_in(phrases, *input.clockwise))
                           : "direction not recorded";
}

std::vector<std::string> line_verdicts(const Project& project) {
  std::vector<std::string> awaiting, tight, over, stressed, verdicts;
  for (const WeldFigures& row : weld_figures(project)) {
    for (const End end : {row.weld.fixed, row.weld.loose})
      if (project.scan(end).is_void)
        awaiting.push_back(fmt::format("{} (weld {})", project.lot().label(end), row.tag));
    if (row.is_tight() && !row.made) tight.push_back(row.tag);
    if (!row.keeps_wall && !row.weld.awaiting_scan) stressed.push_back(row.tag);
    if (row.measures_over()) over.push_back(fmt::format("weld {} ({:g} mm)", row.tag, *row.measured_mm));
  }
  if (!over.empty()) verdicts.push_back(fmt::format("Measured over the limit: {}.", listed(over, 12)));
  if (!stressed.empty())
    verdicts.push_back(fmt::format("Made, and over a limit on the wall: {}.", listed(stressed, 12)));
  if (!awaiting.empty()) verdicts.push_back(fmt::format("Awaiting a scan: {}.", listed(awaiting, 12)));
  if (!tight.empty())
    verdicts.push_back(fmt::format("Tight, with under 2° to spare on one side: weld{} {}.",
                                   tight.size() == 1 ? "" : "s", listed(tight, 12)));
  return verdicts;
}

std::string wall_verdict(std::span<const WeldFigures> welds) {
  const WeldFigures *outside = nullptr, *stressed = nullptr;
  std::size_t lacking = 0;
  for (const WeldFigures& row : welds) {
    lacking += row.wall ? 0 : 1;
    if (!row.wall || row.weld.awaiting_scan) continue;
    if (outside == nullptr || row.wall->outside_hilo_mm > outside->wall->outside_hilo_mm) outside = &row;
    if (stressed == nullptr || row.wall->scf > stressed->wall->scf) stressed = &row;
  }
  if (outside == nullptr) return "";
  return fmt::format(
      "The outside hi-lo reaches {:.3f} mm (weld {}), and the estimated stress concentration {:.3f} (weld "
      "{}){}.",
      outside->wall->outside_hilo_mm, outside->tag, stressed->wall->scf, stressed->tag,
      lacking > 0 ? fmt::format(", without {} whose outside is not known", counted(lacking, "weld")) : "");
}

std::string machining_verdict(const Project& project) {
  const std::vector<Counterbore> list = counterbores_of(project);
  if (list.empty()) return "";
  double metal = 0;
  for (const Counterbore& cut : list) metal += cut.metal_mm2;
  return fmt::format(
      "The cuts take {:.0f} mm² of metal, and leave a wall of {:.2f} mm or more. {}", metal,
      std::floor(100 * std::ranges::min(list, {}, &Counterbore::wall_left_mm).wall_left_mm + 0.005) / 100,
      scan_again_advice);
}

std::string step_phrase(const Weld& weld, float step_mm, int decimals) {
  return weld.awaiting_scan ? "awaits a scan" : fmt::format("{:.{}f} mm", step_mm, decimals);
}

std::string seam_place(double roll_deg) {
  const double degrees = std::round(std::abs(roll_deg));
  return degrees == 0 ? "on top" : fmt::format("{:.0f}° {}", degrees, roll_deg > 0 ? "left" : "right");
}

std::string whereabouts(const Plan& plan, End end) {
  for (const auto& [pipes, word] :
       {std::pair{&plan.rejected, "rejected"}, {&plan.held, "on hold"}, {&plan.spares, "spare"}})
    if (std::ranges::binary_search(*pipes, end.pipe())) return word;
  for (std::size_t at = 0; at < plan.welds.size(); ++at)
    if (plan.welds[at].fixed == end || plan.welds[at].loose == end)
      return plan.is_made(at) ? "made" : "in weld " + plan.tag_at(at).text();
  return "a free end";
}

}  // namespace pipefit
