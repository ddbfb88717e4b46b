#pragma once

#include <array>

#include "render/camera.hpp"

namespace pipefit {

/// What one pass of the renderer can see, and how finely.
class Sight {
 public:
  /// What the camera shows in a picture so many pixels high. Outlines may be out by `tolerance_px`.
  static Sight of_camera(const Camera& camera, double height, double tolerance_px);
  /// All in a region, about as finely as the camera would show it from any side of its target.
  static Sight of_region(const Bounds& region, const Camera& camera, double height);

  bool sees(const Bounds& box) const;
  /// How far, in space, an outline anywhere in the box may be out.
  double tolerance_in(const Bounds& box) const;
  double tolerance_at(double depth) const { return tolerance_.x + tolerance_.y * depth; }

 private:
  std::array<glm::dvec4, 4> planes_{};  ///< What is seen lies on the positive side of each.
  glm::dvec3 eye_{};
  glm::dvec3 forward_{};
  double reach_ = 0;
  double least_depth_ = 0;
  glm::dvec2 tolerance_{};  ///< x + y times the depth.
};

}  // namespace pipefit
