#pragma once

#include <glm/glm.hpp>

namespace pipefit {

/// In the window, from its top left.
struct Rect {
  glm::vec2 low{};
  glm::vec2 high{};

  static Rect sized(glm::vec2 corner, glm::vec2 size) { return {corner, corner + size}; }

  glm::vec2 size() const { return high - low; }
  float width() const { return size().x; }
  float height() const { return size().y; }
  glm::vec2 centre() const { return (low + high) / 2.0F; }
  /// The point at these shares of the width and height.
  glm::vec2 at(float x, float y) const { return low + glm::vec2(x, y) * size(); }
  glm::vec2 share_of(glm::vec2 point) const { return (point - low) / glm::max(size(), 1.0F); }
  Rect inset(glm::vec2 by) const { return {low + by, high - by}; }
  bool is_empty() const { return width() < 1 || height() < 1; }
  bool contains(glm::vec2 point) const {
    return glm::all(glm::greaterThanEqual(point, low)) && glm::all(glm::lessThan(point, high));
  }
  bool operator==(const Rect&) const = default;
  bool overlaps(const Rect& other) const {
    return glm::all(glm::lessThan(low, other.high)) && glm::all(glm::lessThan(other.low, high));
  }
};

}  // namespace pipefit
