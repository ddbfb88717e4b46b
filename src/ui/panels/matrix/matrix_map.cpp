#include "ui/panels/matrix/matrix_map.hpp"

#include <algorithm>
#include <utility>

#include "match/kept_matrix.hpp"
#include "ui/view/matrix_order.hpp"

namespace pipefit {

void MatrixMap::arrange(const Ui& ui) {
  if (const std::pair judged(ui.job.lot_revision, ui.job.project->rule().pair_rule());
      std::exchange(fits_for_, judged) != judged) {
    fits_.clear();
    usual_top_mm_ = usual_top(*ui.job.project);
  }
  const MatrixOrder order = ui.view.matrix.order;
  const std::tuple wanted(ui.job.lot_revision, order == MatrixOrder::plan ? ui.job.plan_revision : 0, order);
  if (std::exchange(arranged_for_, wanted) == wanted) return;
  order_ = order_ends(*ui.job.project, order);
  place_.resize(order_.size());
  for (std::uint32_t at = 0; at < order_.size(); ++at) place_[order_[at].index] = at;
}

Fit MatrixMap::fit_of(const Ui& ui, End a, End b) {
  if (fits_.size() > 8192) fits_.clear();
  const auto [entry, added] = fits_.try_emplace(std::minmax(a, b));
  // As the matrix has it: before any counterbore, and whatever the limits on the wall.
  if (added)
    entry->second = WeldRule(ui.job.project->scanned(), ui.job.project->rule().pair_rule()).best(a, b);
  return entry->second;
}

std::vector<Rect> MatrixMap::find_marks(const Ui& ui, const Mapping& mapping) const {
  const Fade& fade = ui.view.fade;
  const std::vector<Weld>& welds = shown_report(ui.job, ui.view)->string().welds;
  const glm::uvec2 pixels(mapping.map.size() + 1.0F);
  std::vector<bool> is_taken(std::size_t{pixels.x} * pixels.y);
  std::vector<Rect> marks;
  for (std::size_t at = 0; at < welds.size(); ++at) {
    glm::dvec2 cell = cell_of(welds[at]);
    if (fade.done < 1 && at < fade.welds.size())
      cell = glm::mix(cell_of(fade.welds[at]), cell, glm::smoothstep(0.0, 1.0, fade.done));
    const Rect rect = mapping.rect_of(cell);
    if (!mapping.map.overlaps(rect)) continue;
    if (mapping.map.contains(rect.centre())) {
      const glm::uvec2 pixel(glm::floor(rect.centre()) - glm::floor(mapping.map.low));
      auto taken = is_taken[std::min(pixel.y, pixels.y - 1) * pixels.x + std::min(pixel.x, pixels.x - 1)];
      if (taken) continue;
      taken = true;
    }
    marks.push_back(rect);
  }
  return marks;
}

void MatrixMap::draw_marks(const Ui& ui, const Mapping& mapping) {
  if (const auto& report = kept_report(ui.job, ui.view); report && ui.view.matrix.marks)
    for (const Rect& rect : marks_.of(report, ui.view.matrix.order, mapping.map, mapping.corner, mapping.span,
                                      ui.view.fade.done, [&] { return find_marks(ui, mapping); }))
      mark_weld(rect);
  if (ui.display.string().welds.empty()) return;
  const Rect cell = mapping.rect_of(cell_of(ui.display.string().weld()));
  const Rect ring = cell.inset(glm::vec2(std::min(cell.width() / 2 - px(5), 0.0F)));
  draw::outline(ring.inset(-px(1, 1)), theme::well, 2);
  draw::outline(ring, theme::loose_end, 2);
}

void MatrixMap::draw_cell_labels(const Ui& ui, const Mapping& mapping) {
  if (mapping.cell_size() < px(27) || !ui.job.results.matrix) return;
  for (std::uint32_t row = mapping.first().y; row < mapping.last().y; ++row)
    for (std::uint32_t column = mapping.first().x; column < mapping.last().x; ++column) {
      const auto [a, b] = std::minmax(order_[row], order_[column]);
      if (a.pipe() == b.pipe() || a.index >= ui.job.results.matrix->finished_rows()) continue;
      const float hilo = fit_of(ui, a, b).hilo;
      const float share = matrix_share(hilo, range_mm(ui), heatmap_limit_mm(ui));
      draw::text(mapping.rect_of({column, row}).centre(), {0.5F, 0.5F},
                 fmt::format("{:.{}f}", hilo, hilo < 10 ? 2 : 0),
                 share > 0.25F && share < 0.5F ? theme::dark.well : theme::white);
    }
}

HeatmapRequest MatrixMap::request(const Ui& ui, std::size_t slot, const Mapping& mapping) const {
  // A race on this lot is watched here too.
  const Race& race = ui.job.results.race;
  HeatmapWindow window = mapping.window(range_mm(ui), heatmap_limit_mm(ui));
  window.is_sampled = slot == HeatmapRequest::minimap;
  window.shows_best = ui.view.matrix.shows_best;
  return {slot,
          race.running && race.prepared == ui.job.project->prepared ? race.matrix : ui.job.results.matrix,
          &order_, window};
}

void MatrixMap::draw(Ui& ui, const Rect& map, bool counts_passing) {
  const Mapping cells = mapping(ui, map);
  ui.heatmaps.push_back(request(ui, HeatmapRequest::main, cells));
  ui.heatmaps.back().counts_passing = counts_passing;
  draw::image(map, ui.display.heatmap_texture(HeatmapRequest::main));
  ImGui::PushClipRect(im(map.low), im(map.high), true);
  draw_marks(ui, cells);
  draw_cell_labels(ui, cells);
  ImGui::PopClipRect();
  if (ui.view.matrix.shows_best) label_best_cells(cells);
  if (!KeptMatrix::fits(ui.display.sharing().device, ui.job.lot()->ends()))
    draw::tag(map.centre(), {0.5F, 0.5F}, "Too large for this device's memory", theme::dark.text);
}

void MatrixMap::draw_minimap(Ui& ui, float side) const {
  const Rect box = surface(ui, "minimap", glm::vec2(side));
  const MatrixView& view = ui.view.matrix;
  ui.heatmaps.push_back(request(ui, HeatmapRequest::minimap, {MatrixView{}, order_, box}));
  draw::image(box, ui.display.heatmap_texture(HeatmapRequest::minimap));
  const glm::vec2 centre = box.at(static_cast<float>(view.centre.x), static_cast<float>(view.centre.y));
  draw::outline(Rect{centre, centre}.inset(
                    glm::vec2(-std::max(box.width() / 2 / static_cast<float>(view.zoom), px(2)))),
                theme::white, 1.5F);
  if (ImGui::IsItemActive() && (ImGui::IsItemActivated() || vec(ImGui::GetIO().MouseDelta) != glm::vec2(0)))
    ui.issue("heatmap-view", view.zoom, box.share_of(mouse()).x, box.share_of(mouse()).y);
}

void MatrixMap::handle_mouse(Ui& ui, const Rect& map) {
  const Lot& lot = ui.job.project->scanned();
  const auto pair = steer_map(ui, mapping(ui, map), lot);
  if (!pair) return;
  const auto [fixed, loose] = *pair;
  const Fit fit = fit_of(ui, fixed, loose);
  pair_tooltip(fmt::format("{} with {}: {:.3f} mm", lot.label(fixed), lot.label(loose), fit.hilo),
               ui.view.scale, lot.profile(fixed), lot.profile(loose), fit.step, heatmap_limit_mm(ui));
  if (was_tapped()) try_pair(ui, fixed, loose);
}

}  // namespace pipefit
