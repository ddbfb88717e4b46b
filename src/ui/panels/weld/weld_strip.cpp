#include "ui/panels/weld/weld_strip.hpp"

#include <algorithm>

#include "ui/panels/widgets.hpp"
#include "workflow/naming.hpp"

namespace pipefit {

namespace {

/// A bar for each weld. Where welds share a bar, it shows their worst.
class Bars {
 public:
  Bars(const Plan& plan, const Rect& plot)
      : plan_(plan),
        plot_(plot),
        top_mm_(std::max(plan.worst_judged_mm(), plan.options.greatest_limit())),
        bars_(std::min(plan.welds.size(), static_cast<std::size_t>(plot.width()))) {}

  void draw_bars() const {
    for (std::size_t bar = 0; bar < bars_; ++bar) {
      const std::size_t weld = worst_in(bar);
      const Rgba colour = plan_.is_made(weld)  ? rgb(0x76695B)
                          : plan_.passes(weld) ? rgb(0x4C93C9)
                                               : theme::fail;
      draw::box(bar_of(first_in(bar), first_in(bar + 1), plan_.welds[weld].judged_mm()), colour);
    }
  }

  void draw_tie_ins() const {
    if (static_cast<float>(plan_.stalks.size()) >= plot_.width() / px(6)) return;
    for (const Stalk& stalk : plan_.stalks) {
      const float x = x_of(stalk.first) - x_of(1) / 2;
      if (stalk.first > 0) draw::line(plot_.at(x, 0), plot_.at(x, 1), theme::faded(theme::dim, 150));
    }
  }

  void draw_edits() const {
    for (std::size_t at = 0; at < plan_.welds.size(); ++at)
      if (const Weld& weld = plan_.welds[at]; weld.by_hand || weld.changed)
        draw::dot(plot_.at(x_of(at) + x_of(1) / 2, 0) - px(0, 3), 2.5F,
                  weld.by_hand ? colours::loose_end : theme::limit);
  }

  void draw_selected(std::size_t weld) const {
    const Rect bar = bar_of(weld, weld + 1, plan_.welds[weld].judged_mm());
    draw::box(bar.inset({std::min(bar.width() / 2 - px(1.5F), 0.0F), 0}), theme::white);
  }

  void draw_scale() const {
    const float limit_y = 1 - plan_.options.limit_mm / top_mm_;
    for (std::size_t first = 0, last = 1; last <= plan_.welds.size(); ++last) {
      if (last < plan_.welds.size() && plan_.limit_at(last) == plan_.limit_at(first)) continue;
      const float y = 1 - plan_.limit_at(first) / top_mm_;
      draw::dashes(plot_.at(x_of(first), y), plot_.at(x_of(last), y), theme::limit);
      first = last;
    }
    draw::text(plot_.at(0, limit_y) - px(5, 0), {1, 0.5F}, fmt::format("{:.2f}", plan_.options.limit_mm),
               theme::limit);
    if (limit_y * plot_.height() > px(14))
      draw::text(plot_.low - px(5, 0), {1, 0.5F}, fmt::format("{:.2f}", top_mm_), theme::dim);
    if ((1 - limit_y) * plot_.height() > px(20))
      draw::text(plot_.at(0, 1) - px(5, 0), {1, 1}, "mm", theme::dim);
  }

  std::size_t weld_under(glm::vec2 point) const {
    const float bar = std::max(plot_.share_of(point).x, 0.0F) * static_cast<float>(bars_);
    return worst_in(std::min(static_cast<std::size_t>(bar), bars_ - 1));
  }

 private:
  float x_of(std::size_t weld) const {
    return static_cast<float>(weld) / static_cast<float>(plan_.welds.size());
  }
  std::size_t first_in(std::size_t bar) const { return bar * plan_.welds.size() / bars_; }

  std::size_t worst_in(std::size_t bar) const {
    std::size_t worst = first_in(bar);
    for (std::size_t weld = worst; weld < first_in(bar + 1); ++weld)
      if (plan_.share_at(weld) > plan_.share_at(worst)) worst = weld;
    return worst;
  }

  Rect bar_of(std::size_t first, std::size_t last, float hilo) const {
    const Rect bar{glm::floor(plot_.at(x_of(first), 1 - hilo / top_mm_)),
                   glm::floor(plot_.at(x_of(last), 1))};
    return bar.inset({bar.width() > px(4) ? std::max(bar.width() / 2 - px(30), 0.5F) : 0, 0});
  }

  const Plan& plan_;
  Rect plot_;
  float top_mm_;
  std::size_t bars_;
};

}  // namespace

void WeldStrip::draw(Ui& ui) {
  const Plan* plan = ui.job.plan();
  if (plan == nullptr) return label("Sort the pipes to see their welds here.", theme::dim);
  if (!plan->options.zones.empty()) zones_.draw(ui, px(36), px(6));
  const Rect box = surface(ui, "strip", room());
  const Rect plot{box.low + px(36, 8), box.high - px(6, 4)};
  draw::box(box, theme::well, 4);
  if (plot.is_empty()) return;

  const Bars strip(*plan, plot);
  if (!plan->options.zones.empty()) zones_.shade(plot);
  strip.draw_bars();
  strip.draw_tie_ins();
  strip.draw_edits();
  if (!ui.view.trial)
    for (const std::uint32_t weld : ui.view.selected) strip.draw_selected(weld);
  strip.draw_scale();

  if (!ImGui::IsItemHovered() && !ImGui::IsItemActive()) return;
  const std::size_t at = strip.weld_under(mouse());
  const Weld& weld = plan->welds[at];
  tooltip(fmt::format("Weld {}: {:.3f} mm of {}\n{} with {}", weld_name(*plan, at), weld.judged_mm(),
                      plan->limit_at(at), ui.job.lot()->label(weld.fixed), ui.job.lot()->label(weld.loose)));
  if (ImGui::IsItemActivated() ||
      (ImGui::IsItemActive() && !ImGui::GetIO().KeyCtrl && at != ui.view.selected.back()))
    click_weld(ui, at);
}

}  // namespace pipefit
