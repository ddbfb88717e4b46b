#pragma once

#include "ui/kit/rect.hpp"
#include "ui/view/view.hpp"

namespace pipefit {

/// Where the panes lie. One that is hidden is empty.
struct Floorplan {
  Rect whole, job, viewport, details, matrix, weld, race, sliders, figures, meter, caption, status;
};

Floorplan floorplan(const View& view, glm::vec2 extent);
/// The width of the gaps between them.
float gutter();

}  // namespace pipefit
