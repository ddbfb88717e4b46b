

#include <algorithm>

#include "ui/kit/chart.hpp"
#include "ui/panels/live/live_panels.hpp"

namespace pipefit {
namespace {

struct SweepCurve {
  std::string_view title;
  std::vector<double> values;   ///< By step.
  std::optional<double> limit;  ///< Without one, the values are counts.
  Rgba colour;
};

void draw_sweep_curve(const LiveJob& live, const SweepCurve& curve, const Rect& box, float letters) {
  const Sweep& sweep = *live.sweep();
  const Slider slider = sweep.scale.slider;
  const auto along = [&](const WhatIf& what_if) {
    return static_cast<float>(sweep.scale.share_of(what_if.of(slider)));
  };
  Chart::Ticks across;
  const std::size_t gaps = sweep.steps.size() - 1,
                    stride = std::max<std::size_t>(gaps / (gaps % 3 == 0 ? 3 : 2), 1);
  for (std::size_t at = 0; at < sweep.steps.size(); at += stride)
    across.push_back({along(sweep.steps[at]), slider_text(slider, sweep.steps[at].of(slider))});
  double top = curve.limit.value_or(1);
  for (const double value : curve.values) top = std::max(top, value);
  top *= 1.1;
  const Chart::Ticks up = Axis{0, top, "", curve.limit ? 0.0 : 1.0}.ticks(0.2F);

  draw::lettering(box.low, {0, 0}, box.width(), 1.15F * letters, curve.title, curve.colour);
  const Chart chart({box.low + glm::vec2(0, 1.2F * letters), box.high}, letters, across, up);
  const bool applies = sweep.passes_through(live.what_if());
  const Rgba colour = applies ? curve.colour : theme::faded(theme::dim, 140);
  if (const auto share = static_cast<float>(curve.limit.value_or(0) / top); curve.limit)
    draw::dashes(chart.at(0, share), chart.at(1, share), theme::limit);
  if (applies)
    draw::line(chart.at(along(live.what_if()), 0), chart.at(along(live.what_if()), 1), theme::strong);
  std::vector<glm::vec2> points;
  for (std::size_t at = 0; at < curve.values.size(); ++at) {
    points.push_back(chart.at(along(sweep.steps[at]), static_cast<float>(curve.values[at] / top)));
    draw::dot(points.back(), 3, colour);
    if (ImGui::IsWindowHovered() && glm::distance(points.back(), mouse()) < px(8))
      tooltip(fmt::format("{}: {:.4g}", slider_text(slider, sweep.steps[at].of(slider)), curve.values[at]));
  }
  draw::curve(points, colour, 2);
}

}  // namespace

void draw_live_sweep(Ui& ui, const Rect& area) {
  const LiveJob& live = ui.live;
  const Sweep& sweep = *live.sweep();
  const Rect box = area.inset(px(8, 4));
  const float letters = std::min(live_letters(), box.height() / 12),
              buttons = ui.view.has_chrome ? px(126) : 0;
  ui.places["sweep plot"] = area;
  draw::lettering(box.low, {0, 0}, box.width() - buttons, 1.3F * letters,
                  fmt::format("{}, and the best string", slider_title(sweep.scale.slider)), theme::text);
  const bool applies = sweep.passes_through(live.what_if());
  draw::lettering(box.low + glm::vec2(0, std::max(1.4F * letters, px(24))), {0, 0}, box.width(),
                  0.9F * letters,
                  fmt::format("{}: {}", applies ? "With" : "For other values",
                              values_text(sweep.steps.front(), sweep.scale.slider)),
                  applies ? theme::dim : theme::limit);
  if (ui.view.has_chrome) {
    ImGui::SetCursorScreenPos(im(box.at(1, 0) - glm::vec2(buttons, 0)));
    button_row(ui, {{"Save…", {"dialog", "sweep"}, sweep.is_finished()}, {"Close", {"sweep", "none"}}});
  }
  const float limit_mm = live.colours().limit_mm;
  SweepCurve worst{"Worst weld, mm", {}, limit_mm, theme::fixed_end},
      failing{"Failing welds", {}, {}, theme::fail};
  for (const BestString& string : sweep.strings) {
    worst.values.push_back(string.worst_mm());
    failing.values.push_back(string.failing(limit_mm));
  }
  const Rect plots{box.low + glm::vec2(0, std::max(1.4F * letters, px(24)) + 1.4F * letters), box.high};
  draw_sweep_curve(live, worst, {plots.low, plots.at(0.49F, 1)}, 0.85F * letters);
  draw_sweep_curve(live, failing, {plots.at(0.51F, 0), plots.high}, 0.85F * letters);
}

}  // namespace pipefit
