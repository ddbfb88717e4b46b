#pragma once

#include "ui/panels/ui.hpp"

namespace pipefit {

/// Messages and offers, from `top` down over the pane in hand, which fills `area`. Call it before the pane's
/// own surfaces, so that its buttons get the mouse.
void draw_notices(Ui& ui, const Rect& area, float top);
/// The caption, in letters for a room.
void draw_caption(const Ui& ui, const Rect& area);

}  // namespace pipefit
