#pragma once

// What is drawn flat over the 3-D view.

#include <optional>

#include "ui/panels/ui.hpp"

namespace pipefit {

/// Between the window and the camera's screen, which runs from -1 to 1.
glm::dvec2 to_screen(const Rect& area, glm::vec2 point);
std::optional<glm::vec2> to_window(const Rect& area, const Camera& camera, const glm::dvec3& point);

/// The size on the screen of one radius at `point`.
float radius_on_screen(const Rect& area, const Camera& camera, const glm::dvec3& point);

/// Names of the nearby pipes and welds, the lead weld's worst point and its mark, and the yard's pins and
/// signs.
void draw_string_labels(Ui& ui, const Rect& area);
/// Supports' loads, and the least clearance.
void draw_lift_labels(const Ui& ui, const Rect& area);
/// The buttons, sliders, legend and count of passing welds. Gives the top of what they leave free.
float draw_viewport_controls(Ui& ui, const Rect& area);

}  // namespace pipefit
