#include <algorithm>

#include "report/verdicts.hpp"
#include "ui/panels/matrix/matrix_map.hpp"

namespace pipefit {
namespace {

/// Beside the map: names where they fit, and else diameters or places in the order.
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

/// A bar for each row: how many partners pass with its end. The ends that set the bound are marked.
void draw_margin(Ui& ui, const Mapping& mapping, const Rect& margin) {
  const PassingCounts* counted = ui.display.counts_of(ui.job.results.matrix);
  draw::box(margin, theme::well);
  if (counted == nullptr) return;
  const auto counts = counted->counts();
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
              counts[poorest.index] == 0 ? theme::fail : theme::bar);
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

void draw_passing_share(Ui& ui) {
  const PassingCounts* counted = ui.display.counts_of(ui.job.results.matrix);
  const std::uint32_t pipes = ui.job.lot()->pipes();
  label(counted == nullptr ? "…"
                           : fmt::format("{:.3g}% pass", 100 * static_cast<double>(counted->pairs()) /
                                                             (2.0 * pipes * (pipes - 1))),
        theme::fixed_end, Face::large);
  paragraph(fmt::format("of {} pairs, at {:g} mm", pairs_text(pipes),
                        counted != nullptr ? counted->limit_mm() : heatmap_limit_mm(ui)),
            theme::text);
  hint("The bars beside the map count each end's passing partners. An end with few is hard to place.");
  if (const std::string verdict = ui.job.report ? limiting_verdict(*ui.job.report) : ""; !verdict.empty())
    linked_paragraph(ui, verdict, theme::limit);
}

void draw_legend(Ui& ui, glm::vec2 range, const Rect& box, const Histogram* histogram = nullptr) {
  if (!draw_colour_bar(ui, box, range, histogram) || ui.job.is_held()) return;
  ui.issue("heatmap-limit", "none");
  ui.issue("set", "limit", *ui.view.matrix.limit_mm);
}

void draw_options(Ui& ui, glm::vec2 range) {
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
  if (bool best = ui.view.matrix.shows_best; ImGui::Checkbox("Best cell", &best)) ui.issue("heatmap-best");
  ui.places["Best cell"] = last_item();
  hint("Where cells share a pixel, show the best. Good partners stand out, but more seem to pass than do.");
  if (ui.view.matrix.zoom > 1) button(ui, "Zoom out", {"heatmap-view", "1"}, -1);
}

void draw_large(Ui& ui, MatrixMap& matrix) {
  ImGui::SameLine();
  label(ui.view.matrix.order == MatrixOrder::diameter ? "fixed ends down, loose ends across, by bore in mm"
                                                      : "fixed ends down, loose ends across",
        theme::dim, Face::small);
  const Rect area = Rect::sized(vec(ImGui::GetCursorScreenPos()), room());
  const float axis = px(58), margin = px(46), column = px(160);
  const float side =
      std::floor(std::min(area.width() - axis - margin - column - px(18), area.height() - px(88)));
  const float spare = std::max(area.width() - side - axis - margin - column - px(18), 0.0F);
  const glm::vec2 corner = glm::floor(area.low + glm::vec2(axis + spare / 3, px(20)));
  ImGui::SetCursorScreenPos(im(corner));
  const Rect map = surface(ui, "heatmap", glm::vec2(side));
  matrix.draw(ui, map, true);
  matrix.handle_mouse(ui, map);
  draw_axes(ui, matrix.mapping(ui, map));
  draw_margin(ui, matrix.mapping(ui, map), Rect::sized(map.at(1, 0) + px(4, 0), {margin, side}));
  const PassingCounts* counted = ui.display.counts_of(ui.job.results.matrix);
  draw_legend(ui, matrix.range_mm(ui), Rect::sized(map.at(0, 1) + px(0, 6), {side, px(46)}),
              counted != nullptr && counted->histogram() ? &*counted->histogram() : nullptr);
  ImGui::SetCursorScreenPos(im(map.at(1, 0) + glm::vec2(margin + px(18), 0)));
  ImGui::BeginChild("matrix options", {column + std::min(spare / 3, px(60)), side + px(64)});
  draw_passing_share(ui);
  if (ui.view.has_chrome) draw_options(ui, matrix.range_mm(ui));
  if (ui.view.matrix.zoom > 1)
    matrix.draw_minimap(ui, std::clamp(room().y, px(40), std::max(room().x, px(40))));
  ImGui::EndChild();
}

}  // namespace

void draw_matrix_panel(Ui& ui, MatrixMap& matrix) {
  heading(ui.job.project && ui.job.project->rule().pair_rule() != PairRule{}
              ? "Best judged hi-lo of every pair"
              : "Best hi-lo of every pair");
  explain("matrix");
  if (ui.job.lot() == nullptr) return;
  matrix.arrange(ui);
  if (room().x > px(520) && room().y > px(300)) return draw_large(ui, matrix);
  const float side = std::max(std::min(room().x, room().y - px(31)), px(16));
  ImGui::SetCursorPosX(ImGui::GetCursorPosX() + std::floor((room().x - side) / 2));
  const Rect map = surface(ui, "heatmap", glm::vec2(side));
  matrix.draw(ui, map, false);
  matrix.handle_mouse(ui, map);
  if (ui.view.matrix.zoom > 1)
    draw::tag(map.at(0, 1) + px(4, -4), {0, 1}, "zoom " + times_text(ui.view.matrix.zoom), theme::dark.text);
  draw_legend(ui, matrix.range_mm(ui), Rect::sized(map.at(0, 1) + px(0, 7), {map.width(), px(8)}));
}

void draw_matrix_poster(Ui& ui, MatrixMap& matrix, const Rect& page) {
  matrix.arrange(ui);
  const Rect map =
      Rect::sized(glm::floor(page.low + px(76, 88)), glm::floor(glm::vec2(page.width() - px(100))));
  draw::text(page.low + px(24, 14), {0, 0}, "Best hi-lo of every pair of ends", theme::text, Face::large);
  draw::text(
      page.low + px(24, 41), {0, 0},
      fmt::format("{} pipes in {} order{}", grouped(ui.job.lot()->pipes()),
                  name_in(matrix_order_names, ui.view.matrix.order),
                  ui.view.matrix.marks && ui.job.plan() != nullptr ? "; the plan's welds are white" : ""),
      theme::dim, Face::body);
  matrix.draw(ui, map, false);
  draw_axes(ui, matrix.mapping(ui, map));
  draw::legend(Rect::sized(map.at(0, 1) + px(0, 14), {map.width(), px(14)}), matrix_palette(),
               matrix.range_mm(ui), "mm", heatmap_limit_mm(ui), 0.5F);
}

}  // namespace pipefit
