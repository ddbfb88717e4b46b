#pragma once

#include "ui/panels/ui.hpp"

namespace pipefit {

/// The fixed end, the loose end, and both overlaid, in a row.
void draw_end_views(Ui& ui, const Weld& weld, float size);
/// The signed gap, unrolled.
void draw_gap_plot(Ui& ui, const Weld& weld, float height);
/// The outside hi-lo, mid-wall offset and stress concentration round a weld. Both ends must have an outside.
void draw_wall_plot(Ui& ui, const Weld& weld, float height);
/// Hi-lo against the mark, with that of the other selected welds. Dragging it turns them.
void draw_mark_plot(Ui& ui, const Marks& marks, float height);

}  // namespace pipefit
