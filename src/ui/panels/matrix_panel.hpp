#pragma once

#include "ui/panels/ui.hpp"

namespace pipefit {

class MatrixPanel {
 public:
  void draw(Ui& ui);
  /// The heatmap alone, with a title and its legend, for a picture.
  void draw_poster(Ui& ui, const Rect& page);

 private:
  void arrange(const Ui& ui);
  void draw_map(Ui& ui, const Rect& map);
  void draw_marks(const Ui& ui, const Rect& map) const;
  void draw_cell_labels(const Ui& ui, const Rect& map);
  void handle_mouse(Ui& ui, const Rect& map);
  void draw_options(Ui& ui) const;
  Fit fit_of(const Ui& ui, End a, End b);
  glm::vec2 range_mm(const Ui& ui) const {
    return ui.view.matrix.range_mm.value_or(glm::vec2(0, usual_top_mm_));
  }

  std::vector<End> order_;
  std::vector<std::uint32_t> place_;  ///< Of each end in the order.
  std::map<std::pair<End, End>, Fit> fits_;
  std::pair<std::uint64_t, PairRule> fits_for_;
  float usual_top_mm_ = 1;
  std::tuple<std::uint64_t, std::uint64_t, MatrixOrder> arranged_for_{};
};

}  // namespace pipefit
