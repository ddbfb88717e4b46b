#include "ui/panels/matrix_panel.hpp"

#include <algorithm>
#include <utility>

#include "match/kept_matrix.hpp"
#include "ui/panels/widgets.hpp"
#include "ui/view/matrix_order.hpp"

namespace pipefit {
namespace {

/// Between cells of the matrix and the window.
struct Mapping {
  Mapping(const MatrixView& view, std::size_t ends, const Rect& its_map)
      : map(its_map),
        span(static_cast<double>(ends) / view.zoom),
        corner(view.centre * static_cast<double>(ends) - span / 2) {}

  float cell_size() const { return static_cast<float>(map.width() / span); }
  glm::dvec2 cell_at(glm::vec2 point) const { return corner + glm::dvec2(map.share_of(point)) * span; }
  Rect rect_of(std::uint32_t column, std::uint32_t row) const {
    return Rect::sized(map.low + glm::vec2((glm::dvec2(column, row) - corner) / span) * map.width(),
                       glm::vec2(cell_size()));
  }

  Rect map;
  double span;
  glm::dvec2 corner;
};

/// An outline if there is room, or else a dot that shrinks as the marks crowd together.
void mark_weld(const Rect& cell) {
  constexpr Rgba red = rgb(0xF0384F);
  if (cell.width() > px(5)) return draw::outline(cell, red, 1.5F);
  const float size = cell.width() > 1 ? 2.5F : cell.width() > 0.1F ? 1.6F : 1;
  draw::box(Rect::sized(glm::floor(cell.centre()), glm::vec2(std::round(px(size)))), red);
}

}  // namespace

void MatrixPanel::arrange(const Ui& ui) {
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

Fit MatrixPanel::fit_of(const Ui& ui, End a, End b) {
  if (fits_.size() > 4096) fits_.clear();
  const auto [entry, added] = fits_.try_emplace(std::minmax(a, b));
  if (added) entry->second = ui.job.project->rule().best(a, b);
  return entry->second;
}

void MatrixPanel::draw_marks(const Ui& ui, const Rect& map) const {
  const Mapping mapping(ui.view.matrix, order_.size(), map);
  const auto cell_of = [&](const Weld& weld) {
    return mapping.rect_of(place_[weld.loose.index], place_[weld.fixed.index]);
  };
  if (const Plan* plan = ui.job.plan(); plan != nullptr && ui.view.matrix.marks) {
    for (const Weld& weld : plan->welds) {
      const Rect cell = cell_of(weld);
      if (map.overlaps(cell)) mark_weld(cell);
    }
  }
  if (ui.display.string().welds.empty()) return;
  const Rect cell = cell_of(ui.display.string().weld());
  const Rect ring = cell.inset(glm::vec2(std::min(cell.width() / 2 - px(5), 0.0F)));
  draw::outline(ring.inset(-px(1, 1)), theme::well, 2);
  draw::outline(ring, theme::white, 1.5F);
}

void MatrixPanel::draw_cell_labels(const Ui& ui, const Rect& map) {
  const Mapping mapping(ui.view.matrix, order_.size(), map);
  if (mapping.cell_size() < px(27) || !ui.job.results.matrix) return;
  const Lot& lot = *ui.job.lot();
  const glm::uvec2 first = glm::max(mapping.corner, 0.0);
  const glm::uvec2 last =
      glm::min(glm::ceil(mapping.corner + mapping.span), static_cast<double>(order_.size()));
  const glm::vec2 range = range_mm(ui);
  for (std::uint32_t row = first.y; row < last.y; ++row)
    for (std::uint32_t column = first.x; column < last.x; ++column) {
      const auto [a, b] = std::minmax(order_[row], order_[column]);
      if (a.pipe() == b.pipe() || a.index >= ui.job.results.matrix->finished_rows()) continue;
      const float hilo = fit_of(ui, a, b).hilo;
      const Rect cell = mapping.rect_of(column, row);
      const Rgba ink = hilo < (range.x + range.y) / 2 ? theme::well : theme::white;
      draw::text(cell.centre(), {0.5F, 0.5F}, fmt::format("{:.{}f}", hilo, hilo < 10 ? 2 : 0), ink);
      // Where there is room, the fixed end is named above the figure and the loose end below.
      for (const auto& [end, side] : {std::pair{order_[row], -1.0F}, {order_[column], 1.0F}})
        if (cell.width() > std::max(draw::measure(lot.label(end)).x + px(2), px(46)))
          draw::text(cell.centre() + px(0, 14 * side), {0.5F, 0.5F}, lot.label(end), theme::faded(ink, 170));
    }
}

void MatrixPanel::draw_map(Ui& ui, const Rect& map) {
  const Mapping mapping(ui.view.matrix, order_.size(), map);
  const int pixels =
      std::clamp(static_cast<int>(map.width() * ImGui::GetIO().DisplayFramebufferScale.x), 1, 4096);
  ui.heatmap = {&order_, {glm::ivec2(pixels), mapping.corner, mapping.span / pixels, range_mm(ui)}};
  const GLuint texture = ui.display.heatmap_texture();
  ImDrawList& list = *ImGui::GetWindowDrawList();
  // The ID is a pointer in some versions of ImGui, and a number in others.
  if (texture != 0) list.AddImage(ImTextureID(std::uintptr_t{texture}), im(map.low), im(map.high));
  list.PushClipRect(im(map.low), im(map.high), true);
  draw_marks(ui, map);
  draw_cell_labels(ui, map);
  list.PopClipRect();
  if (!KeptMatrix::fits(ui.display.sharing().device, ui.job.lot()->ends()))
    draw::tag(map.centre(), {0.5F, 0.5F}, "Too large for this device's memory", theme::text);
}

void MatrixPanel::handle_mouse(Ui& ui, const Rect& map) {
  const MatrixView& view = ui.view.matrix;
  const ImGuiIO& io = ImGui::GetIO();
  if (ImGui::IsItemActive() && !ImGui::IsItemActivated() && vec(io.MouseDelta) != glm::vec2(0)) {
    const glm::dvec2 centre = view.centre - glm::dvec2(vec(io.MouseDelta) / map.width()) / view.zoom;
    ui.issue("heatmap-view", view.zoom, centre.x, centre.y);
  }
  if (!ImGui::IsItemHovered() || ImGui::IsItemActive()) return;
  if (io.MouseWheel != 0) {
    MatrixView next = view;
    next.zoom *= std::pow(1.4F, io.MouseWheel);
    next.clamp(ui.job.lot()->ends());
    const glm::dvec2 centre =
        view.centre + (glm::dvec2(map.share_of(mouse())) - 0.5) * (1 / view.zoom - 1 / next.zoom);
    ui.issue("heatmap-view", next.zoom, centre.x, centre.y);
  }
  const glm::uvec2 cell = glm::clamp(Mapping(view, order_.size(), map).cell_at(mouse()), 0.0,
                                     static_cast<double>(order_.size() - 1));
  const Lot& lot = *ui.job.lot();
  const End fixed = order_[cell.y];
  const End loose = order_[cell.x];
  if (fixed.pipe() == loose.pipe())
    return tooltip(fmt::format("Pipe {}'s own ends", lot.names[fixed.pipe()]));
  const Fit fit = fit_of(ui, fixed, loose);
  tooltip(fmt::format("{} with {}\nhi-lo {:.3f} mm at {:.1f}°", lot.label(fixed), lot.label(loose), fit.hilo,
                      rotation_deg(fit.step, lot.points)));
  if (was_tapped()) try_pair(ui, fixed, loose);
}

void MatrixPanel::draw_options(Ui& ui) const {
  const glm::vec2 range = range_mm(ui);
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
  hint("Mark the pairs that the plan welds, in red");
  ImGui::BeginDisabled(ui.view.matrix.zoom == 1);
  button(ui, "Zoom out", {"heatmap-view", "1"}, -1);
  ImGui::EndDisabled();
}

void MatrixPanel::draw(Ui& ui) {
  heading(ui.job.project && ui.job.project->rule().pair_rule() != PairRule{}
              ? "Best judged hi-lo of every pair"
              : "Best hi-lo of every pair");
  explain("matrix");
  if (ui.job.lot() == nullptr) return;
  arrange(ui);
  const float side = std::max(std::min(room().x - px(102), room().y - px(31)), px(16));
  const Rect map = surface(ui, "heatmap", glm::vec2(side));
  draw_map(ui, map);
  handle_mouse(ui, map);
  draw::legend(Rect::sized(map.at(0, 1) + px(0, 7), {map.width(), px(8)}), matrix_palette(), range_mm(ui),
               "mm", ui.job.limit_mm());
  ImGui::SameLine(0, px(10));
  ImGui::BeginGroup();
  draw_options(ui);
  ImGui::EndGroup();
}

void MatrixPanel::draw_poster(Ui& ui, const Rect& page) {
  arrange(ui);
  const Rect map =
      Rect::sized(glm::floor(page.low + px(24, 64)), glm::floor(glm::vec2(page.width() - px(48))));
  draw::text(page.low + px(24, 14), {0, 0}, "Best hi-lo of every pair of ends", theme::text, Face::large);
  draw::text(
      page.low + px(24, 41), {0, 0},
      fmt::format("{} pipes in {} order{}", grouped(ui.job.lot()->pipes()),
                  name_in(matrix_order_names, ui.view.matrix.order),
                  ui.view.matrix.marks && ui.job.plan() != nullptr ? "; the plan's welds are red" : ""),
      theme::dim, Face::body);
  draw_map(ui, map);
  draw::legend(Rect::sized(map.at(0, 1) + px(0, 14), {map.width(), px(14)}), matrix_palette(), range_mm(ui),
               "mm", ui.job.limit_mm());
}

}  // namespace pipefit
