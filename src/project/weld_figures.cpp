#include "project/weld_figures.hpp"

#include <fmt/format.h>

#include <numbers>

#include "project/as_built.hpp"

namespace pipefit {

double tape_diameter(const Project& project, End fixed) {
  const double machined_mm =
      mean_radius(project.lot().profile(fixed)) - mean_radius(project.scanned().profile(fixed));
  const double bore = project.prepared->ends[fixed.index].diameter_mm + 2 * machined_mm;
  const auto outside = project.sheet_options.tape_diameter_mm;
  if (outside && !(*outside >= bore && *outside <= 3 * bore))
    throw InputError(
        fmt::format("--tape-diameter {:g} cannot be the outside of {}, whose bore is {:.1f} mm: give the "
                    "outside diameter in mm",
                    *outside, project.lot().label(fixed), bore),
        "tape-diameter");
  return outside.value_or(bore);
}

double WeldFigures::tape_mm(double degrees) const {
  return std::numbers::pi * tape_diameter_mm * degrees / 360;
}

std::vector<WeldFigures> weld_figures(const Project& project) {
  const Plan& plan = *project.plan;
  const Lot& lot = project.lot();
  std::vector<WeldFigures> figures;
  figures.reserve(plan.welds.size());
  const WeldRule rule = project.rule();
  const std::vector<double> rolls = plan.seam_rolls_deg(lot);
  const std::vector<Gauged> gauged = gauged_welds(project);
  std::uint32_t stalk = 1;
  for (const Weld& weld : plan.welds) {
    const auto number = static_cast<std::uint32_t>(figures.size() + 1);
    const bool tie_in = stalk < plan.stalks.size() && plan.stalks[stalk].first == number;
    const Profile fixed = lot.profile(weld.fixed);
    const Profile loose = lot.profile(weld.loose);
    figures.push_back(
        {.weld = weld,
         .number = number,
         .stalk = stalk,
         .tie_in = tie_in,
         .made = plan.is_made(number - 1),
         .passes = plan.passes(number - 1),
         .turn = weld.loose.side() == Side::south,
         .mark_deg = mark_deg(weld.fit.step, lot.points),
         .rotation_deg = rotation_deg(weld.fit.step, lot.points),
         .worst_at_deg = 360.0 * worst_sample(fixed, loose, weld.fit.step) / lot.points,
         .tape_diameter_mm = tape_diameter(project, weld.fixed),
         .window = rule.window(weld.fixed, weld.loose, weld.fit.step, plan.limit_at(number - 1)),
         .limit_mm = plan.limit_at(number - 1),
         .zone = weld.zone ? plan.options.zones[*weld.zone].title() : "",
         .tag = plan.tag_at(number - 1).text(),
         .measured_mm = gauged[number - 1].greatest_mm});
    if (const auto walls = WallPair::of(lot, weld.fixed, weld.loose)) {
      figures.back().wall = walls->figures(weld.fit.step);
      figures.back().keeps_wall = figures.back().wall->keeps(plan.options.wall_limits());
    }
    if (plan.options.has_seam_rule())
      figures.back().seam_gap_deg = std::abs(Plan::seam_offset_deg(weld, lot));
    if (plan.options.seam_within) figures.back().seam_deg = rolls[number];
    if (tie_in) ++stalk;
  }
  return figures;
}

Misses failing_at_misses(const Lot& lot, const Plan& plan) {
  Misses misses{{{2}, {5}}};
  for (auto& [degrees, failing] : misses) {
    const WeldRule rule(lot,
                        PlanOptions{.mark_error = {degrees}, .scan_error_mm = plan.options.scan_error_mm});
    for (std::size_t at = 0; at < plan.welds.size(); ++at) {
      const Weld& weld = plan.welds[at];
      failing += passes(rule.judge(weld.fixed, weld.loose, weld.fit.step).hilo, plan.limit_at(at)) ? 0 : 1;
    }
  }
  return misses;
}

}  // namespace pipefit
