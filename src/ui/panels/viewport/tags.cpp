#include "ui/panels/viewport/tags.hpp"

#include <algorithm>

namespace pipefit {

glm::dvec2 to_screen(const Rect& area, glm::vec2 point) {
  return (glm::dvec2(area.share_of(point)) * 2.0 - 1.0) * glm::dvec2(1, -1);
}

std::optional<glm::vec2> to_window(const Rect& area, const Camera& camera, const glm::dvec3& point) {
  const auto screen = camera.project(point);
  if (!screen || glm::length(*screen) > 50) return std::nullopt;
  return area.at(static_cast<float>(1 + screen->x) / 2, static_cast<float>(1 - screen->y) / 2);
}

float radius_on_screen(const Rect& area, const Camera& camera, const glm::dvec3& point) {
  const double range = camera.orthographic ? camera.distance : glm::distance(camera.eye(), point);
  return static_cast<float>(area.height() / 2 / camera.half_height() * camera.distance / range);
}

std::optional<glm::vec2> Tags::place(const glm::dvec3& point) const {
  return ui_.display.hides(point) ? std::nullopt : to_window(area_, ui_.view.camera, point);
}

bool Tags::reserve(const Rect& rect, const std::string& text) {
  const Rect roomy = rect.inset(-px(2, 2));
  if (!area_.contains(roomy.low) || !area_.contains(roomy.high) ||
      std::ranges::any_of(ui_.labels, [&](const Label& other) { return other.rect.overlaps(roomy); }))
    return false;
  ui_.labels.push_back({text, rect});
  return true;
}

bool Tags::add(std::optional<glm::vec2> at, glm::vec2 align, const std::string& text, Rgba colour,
               Face face) {
  if (!at || !reserve(draw::tag_rect(*at, align, text, face), text)) return false;
  draw::tag(*at, align, text, colour, face);
  return true;
}

bool Tags::pin(std::optional<glm::vec2> at, const std::string& text, Rgba colour) {
  if (!at || !area_.contains(*at)) return false;
  for (const float rise : {12.0F, -12.0F}) {
    const glm::vec2 head = *at - px(0, rise);
    if (!add(head, {0.5F, rise > 0 ? 1 : 0}, text, colour)) continue;
    draw::line(*at, head, colour, 1.2F);
    return true;
  }
  return false;
}

}  // namespace pipefit
