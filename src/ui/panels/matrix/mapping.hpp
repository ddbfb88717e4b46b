#pragma once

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

  const std::vector<End>& order;
  Rect map;
  double span;
  glm::dvec2 corner;
};

/// Beside the map: names where they fit, and else diameters or places in the order.
void draw_axes(const Ui& ui, const Mapping& mapping);
/// A bar for each row: how many partners pass with its end. The ends that set the bound are marked.
void draw_margin(Ui& ui, const Mapping& mapping, const Rect& margin);

}  // namespace pipefit
