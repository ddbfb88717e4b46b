#pragma once

#include <span>

#include "ui/panels/ui.hpp"

namespace pipefit {

/// A pair of ends at every step.
struct Curves {
  std::vector<float> measured;
  std::vector<float> judged;
  StepRun forbidden;
  std::uint32_t miss_steps = 0;
};

/// The fixed end, the loose end, and both overlaid, in a row.
void draw_end_views(Ui& ui, const Weld& weld, float size);
/// The signed gap, unrolled.
void draw_gap_plot(Ui& ui, const Weld& weld, float height);
/// Hi-lo against rotation. Dragging it turns the weld, unless `locked`.
void draw_rotation_plot(Ui& ui, const Weld& weld, const Curves& curves, float height, bool locked);

}  // namespace pipefit
