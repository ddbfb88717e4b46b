#pragma once

#include "ui/panels/matrix/map_parts.hpp"

namespace pipefit {

/// The heatmap itself, with the plan's welds on it, and the mouse.
class MatrixMap {
 public:
  /// Call it first in each frame. Needs a lot.
  void arrange(const Ui& ui);
  Mapping mapping(const Ui& ui, const Rect& map) const { return {ui.view.matrix, order_, map}; }
  glm::vec2 range_mm(const Ui& ui) const {
    return ui.view.matrix.range_mm.value_or(glm::vec2(0, std::max(usual_top_mm_, 1.25F * ui.job.limit_mm())));
  }

  void draw(Ui& ui, const Rect& map, bool counts_passing);
  /// For the last item, which fills `map`.
  void handle_mouse(Ui& ui, const Rect& map);
  /// The whole matrix, small, with the part that is in sight. A click goes there.
  void draw_minimap(Ui& ui, float side) const;

 private:
  glm::dvec2 cell_of(const Weld& weld) const { return {place_[weld.loose.index], place_[weld.fixed.index]}; }
  /// Those of the plan's welds that are in sight. Of welds that share a dot, one is enough.
  std::vector<Rect> find_marks(const Ui& ui, const Mapping& mapping) const;
  void draw_marks(const Ui& ui, const Mapping& mapping);
  void draw_cell_labels(const Ui& ui, const Mapping& mapping);
  HeatmapRequest request(const Ui& ui, std::size_t slot, const Mapping& mapping) const;
  Fit fit_of(const Ui& ui, End a, End b);

  std::vector<End> order_;
  std::vector<std::uint32_t> place_;  ///< Of each end in the order.
  std::map<std::pair<End, End>, Fit> fits_;
  std::pair<std::uint64_t, PairRule> fits_for_;
  float usual_top_mm_ = 1;
  Memo<std::vector<Rect>, std::shared_ptr<const Report>, MatrixOrder, Rect, glm::dvec2, double, double>
      marks_;
  std::tuple<std::uint64_t, std::uint64_t, MatrixOrder> arranged_for_{};
};

inline float heatmap_limit_mm(const Ui& ui) {
  return ui.view.matrix.limit_mm.value_or(ui.job.limit_mm());
}

/// With room enough it has axes, a margin and a minimap.
void draw_matrix_panel(Ui& ui, MatrixMap& matrix);
/// The heatmap alone, with a title and its legend, for a picture.
void draw_matrix_poster(Ui& ui, MatrixMap& matrix, const Rect& page);

}  // namespace pipefit
