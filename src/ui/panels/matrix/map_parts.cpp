#include "ui/panels/matrix/map_parts.hpp"

#include <algorithm>
#include <cmath>

#include "ui/panels/dial.hpp"

namespace pipefit {
namespace {

void draw_histogram(const Histogram& histogram, const Rect& box, glm::vec2 range_mm, float limit_mm,
                    bool is_current) {
  const auto most = static_cast<float>(std::max(std::ranges::max(histogram.bins), 1U));
  constexpr float width = 1.0F / Histogram::bin_count;
  for (std::size_t bin = 0; bin < Histogram::bin_count; ++bin) {
    if (histogram.bins.at(bin) == 0) continue;
    const float left = static_cast<float>(bin) * width;
    const float height = std::max(static_cast<float>(histogram.bins.at(bin)) / most, 1 / box.height());
    const float share = matrix_share(glm::mix(range_mm.x, range_mm.y, left + width / 2), range_mm, limit_mm);
    // The darkest reds would be lost on the panel.
    draw::box({glm::floor(box.at(left, 1 - height)), glm::floor(box.at(left + width, 1))},
              theme::faded(matrix_palette().at(std::min(share, 0.66F)), is_current ? 255 : 100));
  }
}

}  // namespace

HeatmapWindow Mapping::window(glm::vec2 range_mm, float limit_mm) const {
  const int pixels =
      std::clamp(static_cast<int>(map.width() * ImGui::GetIO().DisplayFramebufferScale.x), 1, 4096);
  return {glm::ivec2(pixels), corner, span / pixels, range_mm, limit_mm};
}

void mark_weld(const Rect& cell) {
  if (cell.width() > px(5)) return draw::outline(cell, theme::white, 1.5F);
  const float size = cell.width() > 0.8F ? 3.0F : cell.width() > 0.1F ? 2.0F : 1.0F;
  draw::box(Rect::sized(glm::floor(cell.centre() - px(size) / 2), glm::vec2(std::round(px(size)))),
            theme::white);
}

void label_best_cells(const Mapping& mapping) {
  if (mapping.cell_size() < 1)
    draw::tag(mapping.map.at(1, 0) + px(-4, 4), {1, 0}, "Best cell of each pixel", theme::dark.limit);
}

std::optional<std::pair<End, End>> steer_map(Ui& ui, const Mapping& mapping, const Lot& lot) {
  const MatrixView& view = ui.view.matrix;
  const Rect& map = mapping.map;
  const ImGuiIO& io = ImGui::GetIO();
  const auto ends = static_cast<std::uint32_t>(mapping.order.size());
  if (ImGui::IsItemActive() && !ImGui::IsItemActivated() && vec(io.MouseDelta) != glm::vec2(0)) {
    const glm::dvec2 centre = view.centre - glm::dvec2(vec(io.MouseDelta) / map.width()) / view.zoom;
    ui.issue("heatmap-view", view.zoom, centre.x, centre.y);
  }
  if (!ImGui::IsItemHovered() || ImGui::IsItemActive()) return std::nullopt;
  if (io.MouseWheel != 0) {
    MatrixView next = view;
    next.zoom *= std::pow(1.4F, io.MouseWheel);
    next.clamp(ends);
    const glm::dvec2 centre =
        view.centre + (glm::dvec2(map.share_of(mouse())) - 0.5) * (1 / view.zoom - 1 / next.zoom);
    ui.issue("heatmap-view", next.zoom, centre.x, centre.y);
  }
  if (!ui.heatmap_cell) return std::nullopt;
  const glm::uvec2 cell = glm::min(*ui.heatmap_cell, ends - 1);
  const glm::vec2 centre = glm::clamp(mapping.rect_of(cell).centre(), map.low, map.high);
  draw::line({map.low.x, centre.y}, {map.high.x, centre.y}, theme::faded(theme::white, 110));
  draw::line({centre.x, map.low.y}, {centre.x, map.high.y}, theme::faded(theme::white, 110));
  const End fixed = mapping.order[cell.y], loose = mapping.order[cell.x];
  if (fixed.pipe() != loose.pipe()) return std::pair(fixed, loose);
  tooltip(fmt::format("Pipe {}'s own ends", lot.names[fixed.pipe()]));
  return std::nullopt;
}

void pair_tooltip(const std::string& text, const Scale& scale, Profile fixed, Profile loose, Step step,
                  float limit_mm) {
  ImGui::BeginTooltip();
  label(text);
  ImGui::Dummy({std::max(last_item().width(), px(170)), px(170)});
  Dial(scale, last_item(), fixed, loose).overlay(fixed, loose, step, limit_mm);
  label("At their best rotation", theme::dim, Face::small);
  ImGui::EndTooltip();
}

bool draw_colour_bar(Ui& ui, const Rect& box, glm::vec2 range_mm, const Histogram* histogram,
                     bool is_current) {
  const float limit_mm = ui.view.matrix.limit_mm.value_or(ui.job.limit_mm());
  const Rect bar{{box.low.x, std::max(box.high.y - px(9), box.low.y)}, box.high};
  if (histogram != nullptr)
    draw_histogram(*histogram, {box.low, bar.at(1, 0) - px(0, 1)}, range_mm, limit_mm, is_current);
  draw::legend(bar, matrix_palette(), range_mm, "mm", limit_mm, 0.5F);
  ImGui::SetCursorScreenPos(im(box.low - px(0, 4)));
  surface(ui, "heatmap limit", box.size() + px(0, 20));
  if (ImGui::IsItemHovered()) ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
  hint(fmt::format(
      "{:.2f} mm. {}Drag to change the limit.", glm::mix(range_mm.x, range_mm.y, bar.share_of(mouse()).x),
      histogram == nullptr ? ""
                           : fmt::format("The bars count the pairs; {} more lie above {:.3g} mm. ",
                                         grouped(histogram->above), range_mm.y)));
  const double unit = std::pow(10, std::floor(std::log10(range_mm.y - range_mm.x)) - 2);
  const float pointed_mm = glm::mix(range_mm.x, range_mm.y, std::clamp(bar.share_of(mouse()).x, 0.0F, 0.8F));
  if (ImGui::IsItemActive() && ImGui::IsMouseDragging(ImGuiMouseButton_Left, px(3)) &&
      ImGui::GetIO().MouseDelta.x != 0)
    ui.issue("heatmap-limit", fmt::format("{:.4g}", std::max(std::round(pointed_mm / unit), 1.0) * unit));
  return ImGui::IsItemDeactivated() && ui.view.matrix.limit_mm;
}

}  // namespace pipefit
