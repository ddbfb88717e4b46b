#pragma once

#include <optional>

#include "ui/kit/draw.hpp"
#include "ui/panels/ui.hpp"

namespace pipefit {

/// Between the window and the camera's screen, which runs from -1 to 1.
glm::dvec2 to_screen(const Rect& area, glm::vec2 point);
std::optional<glm::vec2> to_window(const Rect& area, const Camera& camera, const glm::dvec3& point);
/// The size on the screen of one radius at `point`.
float radius_on_screen(const Rect& area, const Camera& camera, const glm::dvec3& point);

/// Places text over the 3-D view so that none leaves it, or hides a control or other text. The first come are
/// served.
class Tags {
 public:
  Tags(Ui& ui, const Rect& area) : ui_(ui), area_(area) {}

  const Rect& area() const { return area_; }
  /// None for a point behind the eye, or behind other pipes.
  std::optional<glm::vec2> place(const glm::dvec3& point) const;
  float radius_at(const glm::dvec3& point) const { return radius_on_screen(area_, ui_.view.camera, point); }

  // Each says whether there was room.
  bool reserve(const Rect& rect, const std::string& text = "");
  bool add(std::optional<glm::vec2> at, glm::vec2 align, const std::string& text, Rgba colour,
           Face face = Face::small);
  /// Above a point, or else below it, on a stem.
  bool pin(std::optional<glm::vec2> at, const std::string& text, Rgba colour);

 private:
  Ui& ui_;
  Rect area_;
};

}  // namespace pipefit
