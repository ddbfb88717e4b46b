#include <algorithm>

#include "ui/panels/matrix/mapping.hpp"

namespace pipefit {

void draw_axes(const Ui& ui, const Mapping& mapping) {
  const Rect& map = mapping.map;
  const bool by_diameter = ui.view.matrix.order == MatrixOrder::diameter;
  const bool has_names = mapping.cell_size() > px(13) || (!by_diameter && mapping.cell_size() > px(2));
  const auto text_at = [&](std::uint32_t at) {
    const End end = mapping.order[at];
    return has_names || !by_diameter
               ? ui.job.lot()->label(end)
               : fmt::format("{:.2f}", ui.job.project->prepared->ends[end.index].diameter_mm);
  };
  for (const int axis : {0, 1}) {
    const float least_pitch =
        axis == 0 ? draw::measure(text_at(mapping.first().x)).x + px(12) : px(has_names ? 13 : 44);
    const float cells = std::max(least_pitch / mapping.cell_size(), 1.0F);
    const auto stride = static_cast<std::uint32_t>(cells < 10 ? std::ceil(cells) : round_up_tidily(cells));
    for (std::uint32_t at = (mapping.first()[axis] + stride - 1) / stride * stride; at < mapping.last()[axis];
         at += stride) {
      const float place = mapping.rect_of(glm::dvec2(at)).centre()[axis];
      if (place < map.low[axis] || place > map.high[axis]) continue;
      const glm::vec2 foot = axis == 0 ? glm::vec2(place, map.low.y) : glm::vec2(map.low.x, place),
                      out = axis == 0 ? px(0, -4) : px(-4, 0);
      draw::line(foot, foot + out, theme::dim);
      draw::text(foot + 1.5F * out, axis == 0 ? glm::vec2(0.5F, 1) : glm::vec2(1, 0.5F), text_at(at),
                 theme::dim);
    }
  }
}

void draw_margin(Ui& ui, const Mapping& mapping, const Rect& margin) {
  const auto counts = ui.display.passing_counts();
  draw::box(margin, theme::well);
  if (counts.size() != mapping.order.size()) return;
  ui.places["margin"] = margin;
  // By the square root, as the difference between none and a few matters most.
  const float most = std::sqrt(static_cast<float>(std::max(std::ranges::max(counts), 1U)));
  const auto bar = [&](std::uint32_t first, std::uint32_t last, std::uint32_t count) {
    return Rect{{margin.low.x, mapping.rect_of(glm::dvec2(first)).low.y},
                {margin.low.x + std::max(margin.width() * std::sqrt(static_cast<float>(count)) / most, px(2)),
                 mapping.rect_of(glm::dvec2(last)).low.y}};
  };
  const auto stride = static_cast<std::uint32_t>(std::ceil(1 / mapping.cell_size()));
  ImGui::PushClipRect(im(margin.low), im(margin.high), true);
  for (std::uint32_t first = mapping.first().y; first < mapping.last().y; first += stride) {
    const std::uint32_t last = std::min(first + stride, mapping.last().y);
    // Where ends share a bar, it is that of the one with the fewest.
    const End poorest = std::ranges::min(std::span(mapping.order).subspan(first, last - first), {},
                                         [&](End end) { return counts[end.index]; });
    const Rect rect = bar(first, last, counts[poorest.index]);
    draw::box(rect.inset({0, rect.height() > px(5) ? 0.5F : 0}),
              counts[poorest.index] == 0 ? theme::fail : rgb(0x4C93C9));
    if (!ImGui::IsWindowHovered() || !Rect{rect.low, {margin.high.x, rect.high.y}}.contains(mouse()))
      continue;
    tooltip(fmt::format("{} passes with {} other ends", ui.job.lot()->label(poorest),
                        grouped(counts[poorest.index])));
    if (ImGui::IsMouseClicked(ImGuiMouseButton_Left) && ui.job.plan() != nullptr)
      ui.issue("find", ui.job.lot()->names[poorest.pipe()]);
  }
  for (const End end : ui.job.plan() != nullptr ? ui.job.report->bound().limiting_ends : std::vector<End>()) {
    const auto row =
        static_cast<std::uint32_t>(std::ranges::find(mapping.order, end) - mapping.order.begin());
    const glm::vec2 tip = bar(row, row + 1, counts[end.index]).at(1, 0.5F);
    draw::arrow(tip + px(22, 0), tip + px(2, 0), theme::limit);
  }
  ImGui::PopClipRect();
}

}  // namespace pipefit
