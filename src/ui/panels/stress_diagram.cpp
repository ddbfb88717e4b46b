#include <algorithm>

#include "ui/panels/plain_panels.hpp"
#include "ui/panels/widgets.hpp"

namespace pipefit {

void draw_stress_diagram(Ui& ui) {
  if (!ui.lift.at_rest()) return;
  const auto& [planned, statics] = *ui.lift.at_rest();
  const double length = lift::length_of(planned.setup), yield = planned.setup.steel.yield_pa;
  const double top = std::max({statics.stress_pa.value, ui.view.stress_to_yield ? yield : 0, 1e3});
  const Plot plot(surface(ui, "stress", room() - px(corner_width - 12, 0)),
                  "Bending stress at rest, MPa: up where the top is stretched", {0, length, " m"},
                  {-top / 1e6, top / 1e6});
  const auto place = [&](double at_m, double stress_pa) { return plot.place(at_m, stress_pa / 1e6); };
  const LiftDisplay* stalk = ui.display.lift();
  const double palette_pa = stalk != nullptr && stalk->ready() ? 1e6 * stalk->palette_mpa() : top;
  for (const double sign : {1.0, -1.0})
    if (top >= yield) plot.level(sign * yield / 1e6, theme::fail);
  for (std::size_t at = 1; at < statics.line.size(); ++at) {
    const lift::Station &from = statics.line[at - 1], &to = statics.line[at];
    draw::line(place(from.at_m, from.stress_pa), place(to.at_m, to.stress_pa),
               stress_palette().at(static_cast<float>(std::abs(to.stress_pa) / palette_pa)), 2);
  }
  for (const lift::WeldStress& weld : statics.welds)
    draw::line(place(weld.at_m, 0) - px(0, 3), place(weld.at_m, 0) + px(0, 3), theme::dim);
  for (const lift::Support& support : planned.setup.supports)
    if (support.kind == lift::SupportKind::hook)
      draw::dashes(place(support.at_m, top), place(support.at_m, -top), theme::limit);
  if (!plot.pointed()) return;
  const lift::Station& nearest = *std::ranges::min_element(
      statics.line, {},
      [&](const lift::Station& station) { return std::abs(place(station.at_m, 0).x - mouse().x); });
  plot.cursor(nearest.at_m);
  tooltip(fmt::format("{:.1f} m: {:.0f} MPa", nearest.at_m, std::abs(nearest.stress_pa) / 1e6));
}

}  // namespace pipefit
