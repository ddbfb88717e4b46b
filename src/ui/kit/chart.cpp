#include "ui/kit/chart.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace pipefit {

Chart::Decades::Decades(double least, double most)
    : first(static_cast<int>(std::floor(std::log10(least)))),
      last(std::max(static_cast<int>(std::ceil(std::log10(most))), first + 1)) {}

float Chart::Decades::share_of(double value) const {
  return static_cast<float>(std::clamp((std::log10(value) - first) / (last - first), 0.0, 1.0));
}

Chart::Ticks Chart::Decades::ticks(const Spell& spell, int most) const {
  Ticks all;
  for (int decade = first; decade <= last; decade += (last - first) / most + 1)
    all.push_back({share_of(std::pow(10, decade)), spell(std::pow(10, decade))});
  return all;
}

Chart::Chart(const Rect& box, float letters, const Ticks& across, const Ticks& up) {
  float margin = up.empty() ? 0 : 2.6F * letters;
  for (const Tick& tick : up)
    margin = std::max(margin, draw::measure(tick.text, Face::strong).x * letters / px(15) + letters / 2);
  plot_ = {box.low + glm::vec2(margin, letters / 2),
           box.high -
               glm::vec2(across.empty() ? 0 : 1.6F * letters, across.empty() ? letters / 2 : 1.4F * letters)};
  plot_.high = glm::max(plot_.high, plot_.low + 1.0F);
  draw::box(plot_, theme::well);
  for (const Tick& tick : up) {
    draw::line(at(0, tick.share), at(1, tick.share), theme::rule);
    draw::lettering(at(0, tick.share) - glm::vec2(letters / 3, 0), {1, 0.5F}, margin, letters, tick.text,
                    theme::dim);
  }
  for (const Tick& tick : across) {
    draw::line(at(tick.share, 0), at(tick.share, 1), theme::rule);
    draw::lettering(at(tick.share, 0) + glm::vec2(0, letters / 4), {0.5F, 0},
                    plot_.width() / static_cast<float>(across.size()), letters, tick.text, theme::dim);
  }
}

Chart::Ticks Axis::ticks(float gap) const {
  if (!(high > low)) return {};
  gap = std::clamp(gap, 0.02F, 1.0F);
  const double wanted = (high - low) * gap;
  const double step = least_step > 0 ? least_step * round_up_tidily(std::max(wanted / least_step, 1.0))
                                     : round_up_tidily(wanted);
  // One tick gives no scale.
  if (std::floor(high / step + 1e-6) <= std::ceil(low / step - 1e-6) && step > least_step && gap > 0.1F)
    return ticks(0.8F * gap);
  Chart::Ticks all;
  for (auto nth = std::llround(std::ceil(low / step - 1e-6)); static_cast<double>(nth) <= high / step + 1e-6;
       ++nth) {
    const double value = static_cast<double>(nth) * step;
    all.push_back({share_of(value), spell ? spell(value) : fmt::format("{:g}{}", value, unit)});
  }
  return all;
}

Plot::Plot(const Rect& box, std::string_view title, Axis across, Axis up)
    : Chart({box.low + px(0, 10), box.high}, px(12), across.ticks(px(50) / box.width()),
            up.ticks(std::max(px(12) / std::max(box.height() - px(33), px(12)), 0.14F))),
      head_(Rect::sized(box.low, {box.width(), px(14)})),
      title_width_(draw::measure(title).x),
      across_(std::move(across)),
      up_(std::move(up)) {
  draw::text({plot().low.x, box.low.y}, {0, 0}, title, theme::dim);
}

std::optional<double> Plot::pointed() const {
  if (!ImGui::IsItemHovered() && !ImGui::IsItemActive()) return std::nullopt;
  return std::lerp(across_.low, across_.high,
                   std::clamp(plot().share_of(vec(ImGui::GetMousePos())).x, 0.0F, 1.0F));
}

void Plot::level(double up, Rgba colour) const {
  draw::dashes(place(across_.low, up), place(across_.high, up), colour);
}

void Plot::cursor(double across) const {
  draw::line(place(across, up_.low), place(across, up_.high), theme::strong);
}

void Plot::note(std::string_view text, Rgba colour) const {
  if (plot().low.x + title_width_ + px(8) + draw::measure(text).x > head_.high.x)
    draw::box({{plot().low.x, head_.low.y}, head_.high}, theme::panel);
  draw::text(head_.at(1, 0), {1, 0}, text, colour);
}

}  // namespace pipefit
