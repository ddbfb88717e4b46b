#pragma once

#include "ui/kit/rect.hpp"
#include "ui/view/view.hpp"

namespace pipefit {

/// Where the panes lie. One that is hidden is empty. `sides` chooses the one side pane of a small window.
struct Floorplan {
  Rect whole, sides, job, viewport, details, matrix, weld, race, sliders, figures, meter, caption, status;
};

Floorplan floorplan(const View& view, glm::vec2 extent);
/// The width of the gaps between them.
float gutter();

}  // namespace pipefit
