#pragma once

#include <span>

#include "ui/panels/ui.hpp"

namespace pipefit {

/// The fixed end, the loose end, and both overlaid, in a row.
void draw_end_views(Ui& ui, const Weld& weld, float size);
/// The signed gap, unrolled.
void draw_gap_plot(Ui& ui, const Weld& weld, float height);
/// Hi-lo against rotation. Dragging it turns the weld, unless `locked`.
void draw_rotation_plot(Ui& ui, const Weld& weld, std::span<const float> curve, float height, bool locked);

}  // namespace pipefit
