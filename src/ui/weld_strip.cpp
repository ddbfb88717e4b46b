#include <algorithm>

#include "ui/panels.hpp"
#include "ui/widgets.hpp"

namespace pipefit {

void draw_weld_strip(Ui& ui) {
  const Plan* plan = ui.job.plan();
  if (plan == nullptr) return label("Sort the pipes to see their welds here.", theme::dim);
  const Rect box = surface(ui, "strip", room());
  const Rect plot{box.low + px(36, 8), box.high - px(6, 4)};
  draw::box(box, theme::well, 4);
  if (plot.is_empty()) return;

  const std::size_t count = plan->welds.size();
  const float top = std::max(plan->worst_mm(), ui.job.limit_mm());
  const auto x_of = [&](std::size_t weld) { return static_cast<float>(weld) / static_cast<float>(count); };
  const auto bar_of = [&](std::size_t first, std::size_t last, float hilo) {
    const Rect bar{glm::floor(plot.at(x_of(first), 1 - hilo / top)), glm::floor(plot.at(x_of(last), 1))};
    return bar.inset({bar.width() > px(4) ? std::max(bar.width() / 2 - px(30), 0.5F) : 0, 0});
  };
  // Where welds share a bar, it shows their worst.
  const std::size_t bars = std::min(count, static_cast<std::size_t>(plot.width()));
  const auto worst_in = [&](std::size_t bar) {
    const auto first = plan->welds.begin() + static_cast<std::ptrdiff_t>(bar * count / bars);
    const auto last = plan->welds.begin() + static_cast<std::ptrdiff_t>((bar + 1) * count / bars);
    return static_cast<std::size_t>(
        std::max_element(first, last, [](const Weld& a, const Weld& b) { return a.fit < b.fit; }) -
        plan->welds.begin());
  };
  for (std::size_t bar = 0; bar < bars; ++bar) {
    const std::size_t weld = worst_in(bar);
    const float hilo = plan->welds[weld].fit.hilo;
    const Rgba colour = weld < plan->welded        ? rgb(0x76695B)
                        : hilo > ui.job.limit_mm() ? theme::fail
                                                   : rgb(0x4C93C9);
    draw::box(bar_of(bar * count / bars, (bar + 1) * count / bars, hilo), colour);
  }
  if (static_cast<float>(plan->stalks.size()) < plot.width() / px(6))
    for (const Stalk& stalk : plan->stalks)
      if (stalk.first > 0)
        draw::line(plot.at(x_of(stalk.first) - x_of(1) / 2, 0), plot.at(x_of(stalk.first) - x_of(1) / 2, 1),
                   theme::faded(theme::dim, 150));
  for (std::size_t weld = 0; weld < count; ++weld)
    if (plan->welds[weld].by_hand || plan->welds[weld].changed)
      draw::dot(plot.at(x_of(weld) + x_of(1) / 2, 0) - px(0, 3), 2.5F,
                plan->welds[weld].by_hand ? colours::loose_end : theme::limit);
  for (const std::uint32_t weld : ui.view.selected) {
    if (ui.view.trial) break;
    const Rect bar = bar_of(weld, weld + 1, plan->welds[weld].fit.hilo);
    draw::box(bar.inset({std::min(bar.width() / 2 - px(1.5F), 0.0F), 0}), theme::white);
  }
  const float limit_y = 1 - ui.job.limit_mm() / top;
  draw::dashes(plot.at(0, limit_y), plot.at(1, limit_y), theme::limit);
  draw::text(plot.at(0, limit_y) - px(5, 0), {1, 0.5F}, fmt::format("{:.2f}", ui.job.limit_mm()),
             theme::limit);
  if (limit_y * plot.height() > px(14))
    draw::text(plot.low - px(5, 0), {1, 0.5F}, fmt::format("{:.2f}", top), theme::dim);
  if ((1 - limit_y) * plot.height() > px(20)) draw::text(plot.at(0, 1) - px(5, 0), {1, 1}, "mm", theme::dim);

  if (!ImGui::IsItemHovered() && !ImGui::IsItemActive()) return;
  const std::size_t at = worst_in(
      std::min(static_cast<std::size_t>(std::max(plot.share_of(mouse()).x, 0.0F) * static_cast<float>(bars)),
               bars - 1));
  const Weld& weld = plan->welds[at];
  tooltip(fmt::format("Weld {}: {:.3f} mm\n{} with {}", at + 1, weld.fit.hilo,
                      ui.job.lot()->label(weld.fixed), ui.job.lot()->label(weld.loose)));
  if (ImGui::IsItemActivated() ||
      (ImGui::IsItemActive() && !ImGui::GetIO().KeyCtrl && at != ui.view.selected.back()))
    click_weld(ui, at);
}

}  // namespace pipefit
