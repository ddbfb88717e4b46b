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

Chart::Ticks Chart::ticks_to(double most, double& top, bool are_whole) {
  const double step = round_up_tidily(std::max(most / 4, are_whole ? 1 : 1e-3));
  const int steps = std::max(static_cast<int>(std::ceil(most / step)), 1);
  top = steps * step;
  Ticks all;
  for (int at = 0; at <= steps; ++at)
    all.push_back({static_cast<float>(at) / static_cast<float>(steps), fmt::format("{:g}", at * step)});
  return all;
}

Chart::Chart(const Rect& box, float letters, const Ticks& across, const Ticks& up) {
  float margin = 0;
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

}  // namespace pipefit
