#include "ui/panels/matrix/matrix_panel.hpp"

#include <numeric>

#include "report/phrases.hpp"

namespace pipefit {
namespace {

void draw_passing_share(Ui& ui) {
  const auto counts = ui.display.passing_counts();
  const double pairs = static_cast<double>(pair_count(ui.job.lot()->ends())) - ui.job.lot()->pipes();
  const double passing = std::accumulate(counts.begin(), counts.end(), 0.0) / 2;
  label(counts.empty() ? "…" : fmt::format("{:.3g}% pass", 100 * passing / pairs), colours::fixed_end,
        Face::large);
  paragraph(fmt::format("of {} pairs are within {:g} mm.{}", grouped(pairs), heatmap_limit_mm(ui),
                        ui.view.has_chrome ? " Drag the limit on the colour bar." : ""));
  paragraph("The bars beside the map count each end's passing partners. An end with few is hard to place.");
  if (const std::string verdict = ui.job.report ? limiting_verdict(*ui.job.report) : ""; !verdict.empty())
    linked_paragraph(ui, verdict, theme::limit);
}

}  // namespace

void MatrixPanel::draw_legend(Ui& ui, const Rect& bar) const {
  const glm::vec2 range = map_.range_mm(ui);
  draw::legend(bar, matrix_palette(), range, "mm", heatmap_limit_mm(ui), 0.5F);
  ImGui::SetCursorScreenPos(im(bar.low - px(0, 4)));
  surface(ui, "heatmap limit", bar.size() + px(0, 20));
  if (ImGui::IsItemHovered()) ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
  hint("Drag to change the limit");
  const double unit = std::pow(10, std::floor(std::log10(range.y - range.x)) - 2);
  const double limit =
      std::max(std::round(glm::mix(range.x, range.y, std::clamp(bar.share_of(mouse()).x, 0.0F, 0.8F)) / unit),
               1.0) *
      unit;
  if (ImGui::IsItemActive() && ImGui::IsMouseDragging(ImGuiMouseButton_Left, px(3)) &&
      ImGui::GetIO().MouseDelta.x != 0)
    ui.issue("heatmap-limit", fmt::format("{:.4g}", limit));
  if (!ImGui::IsItemDeactivated() || !ui.view.matrix.limit_mm) return;
  ui.issue("heatmap-limit", "none");
  ui.issue("set", "limit", *ui.view.matrix.limit_mm);
}

void MatrixPanel::draw_options(Ui& ui) const {
  const glm::vec2 range = map_.range_mm(ui);
  const std::array<std::string, 2> ends{fmt::format("{:.3g}", range.x), fmt::format("{:.3g}", range.y)};
  label("Order by", theme::dim, Face::small);
  ImGui::SetNextItemWidth(-1);
  if (const auto order =
          choice(ui, "heatmap-order", matrix_order_names, static_cast<std::size_t>(ui.view.matrix.order)))
    ui.issue("heatmap-order", *order);
  label("Colours, mm", theme::dim, Face::small);
  const float half = share_of_row(2);
  for (std::size_t at = 0; at < 2; ++at) {
    if (at > 0) ImGui::SameLine();
    ImGui::SetNextItemWidth(half);
    const auto typed = field(ui, at == 0 ? "heatmap-low" : "heatmap-high", ends.at(at));
    if (typed == "none") ui.issue("heatmap-range");
    if (typed && typed != "none")
      ui.issue("heatmap-range", at == 0 ? *typed : ends[0], at == 1 ? *typed : ends[1]);
  }
  if (bool marks = ui.view.matrix.marks; ImGui::Checkbox("Welds", &marks)) ui.issue("heatmap-marks");
  hint("Mark the pairs that the plan welds, in white");
  ImGui::BeginDisabled(ui.view.matrix.zoom == 1);
  button(ui, "Zoom out", {"heatmap-view", "1"}, -1, Weight::bare);
  ImGui::EndDisabled();
}

void MatrixPanel::draw_large(Ui& ui) {
  ImGui::SameLine();
  label(ui.view.matrix.order == MatrixOrder::diameter ? "fixed ends down, loose ends across, by bore in mm"
                                                      : "fixed ends down, loose ends across",
        theme::dim, Face::small);
  const Rect area = Rect::sized(vec(ImGui::GetCursorScreenPos()), room());
  const float axis = px(58), margin = px(46), column = px(160);
  const float side =
      std::floor(std::min(area.width() - axis - margin - column - px(18), area.height() - px(54)));
  const float spare = std::max(area.width() - side - axis - margin - column - px(18), 0.0F);
  const glm::vec2 corner = glm::floor(area.low + glm::vec2(axis + spare / 3, px(20)));
  ImGui::SetCursorScreenPos(im(corner));
  const Rect map = surface(ui, "heatmap", glm::vec2(side));
  map_.draw(ui, map, true);
  map_.handle_mouse(ui, map);
  draw_axes(ui, map_.mapping(ui, map));
  draw_margin(ui, map_.mapping(ui, map), Rect::sized(map.at(1, 0) + px(4, 0), {margin, side}));
  draw_legend(ui, Rect::sized(map.at(0, 1) + px(0, 8), {side, px(10)}));
  ImGui::SetCursorScreenPos(im(map.at(1, 0) + glm::vec2(margin + px(18), 0)));
  ImGui::BeginChild("matrix options", {column + std::min(spare / 3, px(60)), side + px(30)});
  draw_passing_share(ui);
  map_.draw_minimap(ui, std::min(room().x, std::max(room().y - px(160), px(60))));
  if (ui.view.has_chrome) draw_options(ui);
  ImGui::EndChild();
}

void MatrixPanel::draw(Ui& ui) {
  heading(ui.job.project && ui.job.project->rule().pair_rule() != PairRule{}
              ? "Best judged hi-lo of every pair"
              : "Best hi-lo of every pair");
  explain("matrix");
  if (ui.job.lot() == nullptr) return;
  map_.arrange(ui);
  if (room().x > px(520) && room().y > px(300)) return draw_large(ui);
  const float side = std::max(std::min(room().x - px(102), room().y - px(31)), px(16));
  const Rect map = surface(ui, "heatmap", glm::vec2(side));
  map_.draw(ui, map, false);
  map_.handle_mouse(ui, map);
  ImGui::SameLine(0, px(10));
  ImGui::BeginGroup();
  draw_options(ui);
  ImGui::EndGroup();
  draw_legend(ui, Rect::sized(map.at(0, 1) + px(0, 7), {map.width(), px(8)}));
}

void MatrixPanel::draw_poster(Ui& ui, const Rect& page) {
  map_.arrange(ui);
  const Rect map =
      Rect::sized(glm::floor(page.low + px(76, 88)), glm::floor(glm::vec2(page.width() - px(100))));
  draw::text(page.low + px(24, 14), {0, 0}, "Best hi-lo of every pair of ends", theme::text, Face::large);
  draw::text(
      page.low + px(24, 41), {0, 0},
      fmt::format("{} pipes in {} order{}", grouped(ui.job.lot()->pipes()),
                  name_in(matrix_order_names, ui.view.matrix.order),
                  ui.view.matrix.marks && ui.job.plan() != nullptr ? "; the plan's welds are white" : ""),
      theme::dim, Face::body);
  map_.draw(ui, map, false);
  draw_axes(ui, map_.mapping(ui, map));
  draw::legend(Rect::sized(map.at(0, 1) + px(0, 14), {map.width(), px(14)}), matrix_palette(),
               map_.range_mm(ui), "mm", heatmap_limit_mm(ui), 0.5F);
}

}  // namespace pipefit
