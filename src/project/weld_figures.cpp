#include "project/weld_figures.hpp"

#include <fmt/format.h>

#include <atomic>
#include <numbers>

#include "core/parallel.hpp"
#include "project/as_built.hpp"

namespace pipefit {
namespace {

/// The figures that take the ends' profiles.
void measure(const Project& project, WeldFigures& row) {
  const Lot& lot = project.lot();
  const Weld& weld = row.weld;
  row.worst_at_deg =
      360.0 * worst_sample(lot.profile(weld.fixed), lot.profile(weld.loose), weld.fit.step) / lot.points;
  row.tape_diameter_mm = tape_diameter(project, weld.fixed);
  row.window = project.rule().window(weld.fixed, weld.loose, weld.fit.step, row.limit_mm);
  if (const auto walls = WallPair::of(lot, weld.fixed, weld.loose)) {
    row.wall = walls->figures(weld.fit.step);
    row.keeps_wall = row.wall->keeps(project.plan->options.wall_limits());
  }
}

}  // namespace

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
  const std::vector<double> rolls = plan.seam_rolls_deg(lot);
  const std::vector<Gauged> gauged = gauged_welds(project);
  std::uint32_t stalk = 1;
  for (const Weld& weld : plan.welds) {
    const auto number = static_cast<std::uint32_t>(figures.size() + 1);
    const bool tie_in = stalk < plan.stalks.size() && plan.stalks[stalk].first == number;
    figures.push_back({.weld = weld,
                       .number = number,
                       .stalk = stalk,
                       .tie_in = tie_in,
                       .made = plan.is_made(number - 1),
                       .passes = plan.passes(number - 1),
                       .turn = weld.loose.side() == Side::south,
                       .mark_deg = mark_deg(weld.fit.step, lot.points),
                       .rotation_deg = rotation_deg(weld.fit.step, lot.points),
                       .limit_mm = plan.limit_at(number - 1),
                       .zone = weld.zone ? plan.options.zones[*weld.zone].title() : "",
                       .tag = plan.tag_at(number - 1).text(),
                       .measured_mm = gauged[number - 1].greatest_mm});
    if (plan.options.has_seam_rule())
      figures.back().seam_gap_deg = std::abs(Plan::seam_offset_deg(weld, lot));
    if (plan.options.seam_within) figures.back().seam_deg = rolls[number];
    if (tie_in) ++stalk;
  }
  in_parallel_runs(figures.size(), Profiles(lot).ends_in_task(), [&](std::size_t first, std::size_t last) {
    for (WeldFigures& row : std::span(figures).subspan(first, last - first)) measure(project, row);
  });
  return figures;
}

Misses failing_at_misses(const Lot& lot, const Plan& plan) {
  Misses misses{{{2}, {5}}};
  for (auto& [degrees, failing] : misses) {
    const WeldRule rule(lot,
                        PlanOptions{.mark_error = {degrees}, .scan_error_mm = plan.options.scan_error_mm});
    std::atomic<std::uint32_t> count = 0;
    in_parallel_runs(
        plan.welds.size(), Profiles(lot).ends_in_task(), [&](std::size_t first, std::size_t last) {
          for (std::size_t at = first; at < last; ++at) {
            const Weld& weld = plan.welds[at];
            if (!passes(rule.judge(weld.fixed, weld.loose, weld.fit.step).hilo, plan.limit_at(at))) ++count;
          }
        });
    failing = count;
  }
  return misses;
}

}  // namespace pipefit
