#pragma once

#include "ui/panels/matrix/matrix_map.hpp"

namespace pipefit {

class MatrixPanel {
 public:
  /// With room enough it has axes, a margin and a minimap.
  void draw(Ui& ui);
  /// The heatmap alone, with a title and its legend, for a picture.
  void draw_poster(Ui& ui, const Rect& page);

 private:
  void draw_large(Ui& ui);
  void draw_legend(Ui& ui, const Rect& bar) const;
  void draw_options(Ui& ui) const;

  MatrixMap map_;
};

}  // namespace pipefit
