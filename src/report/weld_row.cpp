#include "report/weld_row.hpp"

#include <algorithm>
#include <ranges>

#include "text/phrases.hpp"

namespace pipefit {

Result WeldRow::result() const {
  if (!mark) return Result::awaiting;
  // A made weld that breaks a rule is reported as that. One that is still to be made must not be.
  const bool is_allowed = made || (mark->keeps_wall && mark->keeps_seams);
  if (!is_allowed || !pipefit::passes(decisive_mm(), limit_mm)) return Result::fail;
  return awaits_gauge() ? Result::awaiting : Result::pass;
}

float WeldRow::decisive_mm() const {
  return std::max(mark ? mark->judged_mm : 0, measures_over() ? *measured_mm : 0);
}

std::string_view WeldRow::state() const {
  if (set_aside) return name_in(set_aside_names, *set_aside);
  if (!mark) return "awaits scan";
  if (awaits_gauge()) return "awaits gauge";
  return measured_mm ? "gauged" : made ? "not gauged" : "not made";
}

std::optional<double> WeldRow::landed_deg() const {
  for (const Reading* reading : std::views::reverse(readings))
    if (reading->mark_deg) return reading->mark_deg;
  return std::nullopt;
}

std::string WeldRow::date() const {
  for (const Reading* reading : std::views::reverse(readings))
    if (!reading->date.empty()) return reading->date;
  return "";
}

std::string WeldRow::welders() const {
  std::vector<std::string> names;
  for (const Reading* reading : readings)
    if (!reading->welder.empty() && std::ranges::count(names, reading->welder) == 0)
      names.push_back(reading->welder);
  return listed(names, names.size());
}

std::optional<MarkFigures> measure_mark(const Project& project, const Weld& weld, float limit_mm) {
  if (project.ledger.awaits_scan(weld)) return std::nullopt;
  const Lot& lot = project.lot();
  const WeldRule rule = project.rule();
  const Step step = weld.step;
  const Profile fixed = lot.profile(weld.fixed), loose = lot.profile(weld.loose);
  const std::uint32_t worst = worst_sample(fixed, loose, step);
  MarkFigures figures{.hilo_mm = std::abs(fixed[worst] - loose[facing_sample(worst, step, lot.points)]),
                      .judged_mm = rule.judged_mm({weld.fixed, weld.loose, step}),
                      .mark_deg = mark_deg(step, lot.points),
                      .rotation_deg = rotation_deg(step, lot.points),
                      .worst_at_deg = 360.0 * worst / lot.points,
                      .window = rule.window(weld.fixed, weld.loose, step, limit_mm),
                      .keeps_wall = rule.keeps_wall(weld),
                      .keeps_seams = rule.keeps_seams(weld)};
  // A cut end's shape is a prediction, so its window's edges keep half the margin. All of it would leave no
  // window, since the cut is the least that keeps it.
  if (cut_ends(weld.cuts) > 0 && project.machined.latest && project.machined.latest->is_centred &&
      figures.window)
    figures.window =
        rule.window(weld.fixed, weld.loose, step, limit_mm - project.plan->options.counterbore_margin_mm / 2)
            .value_or(RotationWindow{});
  if (const auto walls = WallPair::of(lot, weld.fixed, weld.loose)) figures.wall = walls->figures(step);
  if (project.plan && project.plan->options.has_seam_rule())
    figures.seam_gap_deg = std::abs(seam_offset_deg(weld, lot));
  return figures;
}

}  // namespace pipefit
