#pragma once

#include "ui/panels/ui.hpp"

namespace pipefit {

/// The outside hi-lo, mid-wall offset and stress concentration round a weld. Both ends must have an outside.
void draw_wall_plot(Ui& ui, const Weld& weld, float height);

/// What is to be machined for the weld; empty if nothing is.
std::string counterbore_text(const Ui& ui, const Weld& weld);

}  // namespace pipefit
