#pragma once

// What is drawn flat over the 3-D view.

#include "ui/panels/viewport/tags.hpp"

namespace pipefit {

/// The buttons, sliders and count of passing welds. Gives the top of what they leave free.
float draw_viewport_controls(Ui& ui, const Rect& area);
/// What the mouse can do, if there is room for that under the controls.
void draw_advice(Ui& ui, const Rect& area, float top);
/// Whether the view is large enough for those, and they are not hidden.
bool has_controls(const Ui& ui, const Rect& area);

/// The colour bar. `with_scale` adds the magnification, for where its sliders are not.
void draw_legend(const Ui& ui, Tags& tags);
/// In Lift mode, supports' loads and the least clearance. Else the nearby pipes and welds, the lead weld's
/// worst point and its mark, and the yard's pins and signs.
void draw_labels(Ui& ui, Tags& tags);

// Parts of those.
void draw_lift_labels(const Ui& ui, Tags& tags);
void draw_yard_labels(const Ui& ui, Tags& tags);
void draw_pins(const Ui& ui, Tags& tags);
/// The two walls of the lead weld at its worst point, at true scale.
void draw_true_section(const Ui& ui, Tags& tags);
/// Arrows on the two bores of a cut weld.
void draw_dimension(const Ui& ui, Tags& tags);

}  // namespace pipefit
