#include <algorithm>

#include "match/matched_lot.hpp"
#include "ui/panels/live/live_panels.hpp"
#include "ui/panels/matrix/map_parts.hpp"

namespace pipefit {
namespace {

std::vector<glm::dvec2> cells_of(const BestString& string, const std::vector<End>& order) {
  std::vector<std::uint32_t> places(order.size());
  for (std::uint32_t at = 0; at < order.size(); ++at) places[order[at].index] = at;
  std::vector<glm::dvec2> cells;
  cells.reserve(string.welds.size());
  for (const Weld& weld : string.welds)
    cells.emplace_back(places[weld.loose.index], places[weld.fixed.index]);
  return cells;
}

/// It is fitted here, for the present values, whatever the engine has reached.
void describe_live_pair(const Ui& ui, End fixed, End loose) {
  const WhatIfLot& lot = *ui.live.lot();
  const std::array ends{fixed, loose};
  const std::vector<float> radii = ui.live.reshaping().radii_of(ends);
  const Profiles pair{lot.lot().points, radii};
  PairRule rule = lot.rule(ui.live.what_if());
  rule.order = ends.data();
  const Fit fit = MatchedLot(pair, rule).fit({0}, {1});
  pair_tooltip(fmt::format("{} with {}: {:.3f} mm", lot.lot().label(fixed), lot.lot().label(loose), fit.hilo),
               ui.display.live()->scale(), pair.profile({0}), pair.profile({1}), fit.step,
               ui.live.colours().limit_mm);
}

std::string lag_text(const LiveJob& live) {
  const LiveJob::Pass& pass = *live.pass();
  if (live.is_stopped()) return "Stopped";
  if (!live.is_pass_current()) return "Behind the hand";
  return fmt::format("Catching up: {:.0f}%", std::floor(100 * pass.lap.rows.progress()));
}

}  // namespace

void LiveMap::draw_poster(Ui& ui, const Rect& page) {
  draw::text(page.low + px(24, 14), {0, 0},
             ui.live.is_sample() ? "What if: best hi-lo of every pair, in a simulated lot"
                                 : "What if: best hi-lo of every pair of ends",
             theme::text, Face::large);
  draw::text(page.low + px(24, 41), {0, 0}, values_text(ui.live.what_if()), theme::dim, Face::body);
  draw(ui, {page.low + px(20, 72), page.high - px(20, 8)});
}

void LiveMap::draw(Ui& ui, const Rect& area) {
  const LiveJob& live = ui.live;
  if (!live.pass()) return;
  const LiveJob::Pass& pass = *live.pass();
  const float letters = live_letters(), foot = 0.085F * area.height() + px(24);
  const float side = std::floor(std::max(std::min(area.width() - px(8), area.height() - foot), 2.0F));
  ImGui::SetCursorScreenPos(im(glm::floor(glm::vec2(area.centre().x - side / 2, area.low.y))));
  const Rect map = surface(ui, "heatmap", glm::vec2(side));
  const Mapping mapping(ui.view.matrix, *pass.request.order, map);
  const glm::vec2 range(live.colours().low_mm, live.colours().high_mm);

  HeatmapWindow window = mapping.window(range, live.colours().limit_mm);
  window.shows_best = ui.view.matrix.shows_best;
  window.rows = pass.lap.rows.last;
  window.filling = Filling::stored_in_order;
  window.pass = pass.number;
  window.stale_rows = pass.stale_rows;
  window.is_outdated = !live.is_pass_current();
  ui.heatmaps.push_back({HeatmapRequest::main, live.matrix(), pass.request.order.get(), window});
  draw::image(map, ui.display.heatmap_texture(HeatmapRequest::main));

  ImGui::PushClipRect(im(map.low), im(map.high), true);
  if (ui.view.matrix.marks && live.is_count_current() && live.is_string_current())
    for (const glm::dvec2 cell : cells_.of(live.string(), pass.request.order,
                                           [&] { return cells_of(*live.string(), *pass.request.order); }))
      mark_weld(mapping.rect_of(cell));
  ImGui::PopClipRect();
  if (!live.is_count_current()) {
    const Rect plate =
        Rect::sized(map.at(1, 0) + letters * glm::vec2(-10.5F, 0.5F), letters * glm::vec2(10, 1.9F));
    draw::box(plate, theme::glass, 4);
    draw::lettering(plate.centre(), {0.5F, 0.5F}, plate.width(), 1.15F * letters, lag_text(live),
                    theme::dark.limit);
    ui.labels.push_back({lag_text(live), plate});
  } else if (window.shows_best) {
    label_best_cells(mapping);
  }
  if (const auto pair = steer_map(ui, mapping, live.lot()->lot()); pair && ui.display.live() != nullptr)
    describe_live_pair(ui, pair->first, pair->second);

  const bool has_counts = live.counted() && live.counted()->request.scale.low_mm == range.x &&
                          live.counted()->request.scale.high_mm == range.y;
  draw_colour_bar(
      ui, {map.at(0, 1) + px(0, 6), {map.high.x, std::min(area.high.y - px(20), map.high.y + 1.6F * foot)}},
      range, has_counts ? &*live.counted()->lap.histogram : nullptr, live.is_count_current());
}

}  // namespace pipefit
