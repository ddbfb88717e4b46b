#include "ui/panels/weld/wall_plot.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "core/wall.hpp"
#include "ui/panels/widgets.hpp"

namespace pipefit {

void draw_wall_plot(Ui& ui, const Weld& weld, float height) {
  const Lot& lot = *ui.job.lot();
  const WallPair walls(lot, weld.fixed, weld.loose);
  const WallFigures most = walls.figures(weld.step);
  const WallLimits limits = ui.job.plan() != nullptr ? ui.job.plan()->options.wall_limits() : WallLimits{};
  const Rect box = surface(ui, "wall", {room().x, height});
  explain("wall");
  draw::box(box, theme::well, 4);
  const Rect plot{box.low + px(5, 17), box.high - px(5, 4)};
  const double top_mm = std::max(
      {double{most.outside_hilo_mm}, most.midwall_offset_mm, double{limits.outside_mm.value_or(0)}, 1e-3});
  const double top_scf = std::max({most.scf, limits.scf.value_or(1), 1.001});
  const auto y_of_mm = [&](double mm) { return static_cast<float>(1 - mm / top_mm); };
  const auto y_of_scf = [&](double scf) { return static_cast<float>((top_scf - scf) / (top_scf - 1)); };
  std::array<std::vector<glm::vec2>, 3> lines;
  for (std::uint32_t sample = 0; sample < lot.points; sample += lot.points / 400 + 1) {
    const WallFigures here = walls.at(sample, weld.step);
    const float x = static_cast<float>(sample) / static_cast<float>(lot.points);
    lines[0].push_back(plot.at(x, y_of_mm(here.outside_hilo_mm)));
    lines[1].push_back(plot.at(x, y_of_mm(here.midwall_offset_mm)));
    lines[2].push_back(plot.at(x, y_of_scf(here.scf)));
  }
  const std::array inks{theme::text, colours::fixed_end, theme::limit};
  const std::array labels{fmt::format("Outside {:.2f}", most.outside_hilo_mm),
                          fmt::format("mid-wall {:.2f} mm", most.midwall_offset_mm),
                          fmt::format("SCF {:.3f}", most.scf)};
  const std::array are_over{!most.keeps({limits.outside_mm}), false, !most.keeps({{}, limits.scf})};
  for (std::size_t k = 0; k < lines.size(); ++k) {
    draw::curve(lines.at(k), inks.at(k), 1.2F);
    const float across = static_cast<float>(k) / 2;
    draw::text(plot.at(across, 0) - px(0, 15), {across, 0}, labels.at(k),
               are_over.at(k) ? theme::fail : inks.at(k));
  }
  if (limits.outside_mm)
    draw::dashes(plot.at(0, y_of_mm(*limits.outside_mm)), plot.at(1, y_of_mm(*limits.outside_mm)),
                 theme::faded(inks[0], 150));
  if (limits.scf)
    draw::dashes(plot.at(0, y_of_scf(*limits.scf)), plot.at(1, y_of_scf(*limits.scf)),
                 theme::faded(inks[2], 150));
}

std::string counterbore_text(const Ui& ui, const Weld& weld) {
  std::vector<std::string> parts;
  for (const std::size_t side : {0, 1}) {
    if (weld.cuts.at(side).pending_mm() == 0) continue;
    const CutFigures cut =
        cut_figures(ui.job.project->scanned(), weld.end(side), weld.cuts.at(side).radius_mm);
    parts.push_back(fmt::format("Counterbore {} to Ø {:g} mm: {:.2f} mm deep, {:.0f} mm², leaving {:.2f} mm.",
                                ui.job.lot()->label(weld.end(side)), cut.diameter_mm, cut.depth_mm,
                                cut.metal_mm2, cut.wall_left_mm));
  }
  return fmt::format("{}", fmt::join(parts, " "));
}

}  // namespace pipefit
