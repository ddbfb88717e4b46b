#pragma once

// Space is in units of the pipes' radius, with y up. A string runs along +x, for up to 10⁶ units, so
// positions are doubles, and only their offsets from a nearby anchor become floats.

#include <glm/glm.hpp>
#include <optional>

namespace pipefit {

struct Ray {
  glm::dvec3 origin{};
  glm::dvec3 direction{};  ///< Of unit length.

  glm::dvec3 at(double distance) const { return origin + distance * direction; }
  /// Where the ray's line meets a plane; `point` itself if it runs alongside.
  glm::dvec3 meet(const glm::dvec3& point, const glm::dvec3& normal) const;
};

struct Bounds {
  glm::dvec3 low{};
  glm::dvec3 high{};

  static Bounds between(const glm::dvec3& a, const glm::dvec3& b) { return {glm::min(a, b), glm::max(a, b)}; }
  Bounds with(const Bounds& other) const { return {glm::min(low, other.low), glm::max(high, other.high)}; }
  Bounds grown(const glm::dvec3& by) const { return {low - by, high + by}; }
  glm::dvec3 size() const { return high - low; }
  glm::dvec3 centre() const { return (low + high) / 2.0; }
  double distance_to(const glm::dvec3& point) const {
    return glm::distance(point, glm::clamp(point, low, high));
  }
  bool is_crossed_by(const Ray& ray) const;
  bool operator==(const Bounds&) const = default;
};

/// Orbits a target. Screen positions run from -1 to 1, with y up.
struct Camera {
  glm::dvec3 target{};
  double distance = 10;
  double yaw_deg = 0;  ///< 0 looks at the string's side; 90 looks back along it from the free end.
  double pitch_deg = 0;
  double aspect = 1;
  bool orthographic = false;

  /// A unit vector from the target to the eye.
  glm::dvec3 backward() const;
  glm::dvec3 right() const;
  glm::dvec3 eye() const { return target + distance * backward(); }
  /// Half the height of the picture at the target.
  double half_height() const;
  /// In a picture so many pixels high, one of them has the size x + y times the depth.
  glm::dvec2 pixel_size(double height) const;
  /// How far from the eye things have faded away.
  double haze_distance() const { return 7 * distance + 200; }
  /// For positions relative to `anchor`.
  glm::dmat4 view_projection(const glm::dvec3& anchor) const;
  Ray ray(const glm::dvec2& screen) const;
  /// None for a point behind the eye.
  std::optional<glm::dvec2> project(const glm::dvec3& point) const;

  void orbit(double yaw, double pitch);
  /// Moves the picture by this much of the screen.
  void pan(const glm::dvec2& screen);
  /// Comes `factor` times closer to `point`, which keeps its place on the screen.
  void zoom(double factor, const glm::dvec3& point);
  void frame(const Bounds& bounds);
  /// Goes `share` of the way to `goal`, or all of it once the rest would not be seen.
  void ease_to(const Camera& goal, double share);

  bool operator==(const Camera&) const = default;
};

}  // namespace pipefit
