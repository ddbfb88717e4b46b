#pragma once

// What the job's heatmap and the live one have in common.

#include "match/histogram.hpp"
#include "ui/panels/widgets.hpp"

namespace pipefit {

/// Between cells of the matrix and the window.
struct Mapping {
  Mapping(const MatrixView& view, const std::vector<End>& its_order, const Rect& its_map)
      : order(its_order), map(its_map), span(ends() / view.zoom), corner(view.centre * ends() - span / 2) {}

  double ends() const { return static_cast<double>(order.size()); }
  float cell_size() const { return static_cast<float>(map.width() / span); }
  Rect rect_of(glm::dvec2 cell) const {
    return Rect::sized(map.low + glm::vec2((cell - corner) / span) * map.width(), glm::vec2(cell_size()));
  }
  /// The columns and rows in sight are [first(), last()).
  glm::uvec2 first() const { return glm::max(corner, 0.0); }
  glm::uvec2 last() const { return glm::min(glm::ceil(corner + span), ends()); }
  /// With a texel to each pixel of the screen.
  HeatmapWindow window(glm::vec2 range_mm, float limit_mm) const;

  const std::vector<End>& order;
  Rect map;
  double span;
  glm::dvec2 corner;
};

/// An outline if there is room, or else a dot that shrinks as the marks crowd together.
void mark_weld(const Rect& cell);

/// Says on a map that its pixels show their best cells, if any has several.
void label_best_cells(const Mapping& mapping);

/// For the last item, which fills the map: a drag pans it, and the wheel zooms. Gives the fixed and the loose
/// end under the mouse, if they are of two pipes.
std::optional<std::pair<End, End>> steer_map(Ui& ui, const Mapping& mapping, const Lot& lot);

/// A pair's hi-lo, and its two outlines as they meet.
void pair_tooltip(const std::string& text, const Scale& scale, Profile fixed, Profile loose, Step step,
                  float limit_mm);

/// The colour bar at the foot of `box`, under the histogram if there is one. Dragging the limit changes the
/// heatmap's. Says whether that has just been let go.
bool draw_colour_bar(Ui& ui, const Rect& box, glm::vec2 range_mm, const Histogram* histogram,
                     bool is_current = true);

}  // namespace pipefit
