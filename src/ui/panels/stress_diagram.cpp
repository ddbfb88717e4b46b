#include <algorithm>

#include "ui/panels/plain_panels.hpp"
#include "ui/panels/widgets.hpp"

namespace pipefit {

void draw_stress_diagram(Ui& ui) {
  label("Bending stress along the stalk at rest, MPa: up where the top is stretched", theme::dim,
        Face::small);
  if (!ui.lift.at_rest()) return;
  const auto& [planned, statics] = *ui.lift.at_rest();
  const Rect box = surface(ui, "stress", room());
  const Rect plot{box.low + px(40, 8), box.high - px(10, 18)};
  draw::box(box, theme::well, 4);
  if (plot.is_empty()) return;
  const double length = lift::length_of(planned.setup), yield = planned.setup.steel.yield_pa;
  const double top = std::max({statics.stress_pa.value, ui.view.stress_to_yield ? yield : 0, 1e3});
  const auto place = [&](double at_m, double stress_pa) {
    return plot.at(static_cast<float>(at_m / length), static_cast<float>(0.5 - stress_pa / top / 2));
  };
  const LiftDisplay* stalk = ui.display.lift();
  const double palette_pa = stalk != nullptr && stalk->ready() ? 1e6 * stalk->palette_mpa() : top;
  draw::line(place(0, 0), place(length, 0), theme::rule);
  for (const double sign : {1.0, -1.0}) {
    draw::text(place(0, sign * top) - px(5, 0), {1, 0.5F}, fmt::format("{:.0f}", sign * top / 1e6),
               theme::dim);
    if (top >= yield) draw::dashes(place(0, sign * yield), place(length, sign * yield), theme::fail);
  }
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
  const double stride = round_up_tidily(length * px(60) / plot.width());
  for (int tick = 0; tick * stride < 0.98 * length; ++tick)
    draw::text(place(tick * stride, -top) + px(0, 3), {0.5F, 0}, fmt::format("{:g} m", tick * stride),
               theme::dim);
  if (!ImGui::IsItemHovered()) return;
  const lift::Station& nearest = *std::ranges::min_element(
      statics.line, {},
      [&](const lift::Station& station) { return std::abs(place(station.at_m, 0).x - mouse().x); });
  tooltip(fmt::format("{:.1f} m: {:.0f} MPa", nearest.at_m, std::abs(nearest.stress_pa) / 1e6));
}

}  // namespace pipefit
