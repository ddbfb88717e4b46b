#pragma once

#include <glm/glm.hpp>
#include <span>

#include "clean/circle_fit.hpp"

namespace pipefit {

/// Right-handed unit vectors.
struct Frame {
  glm::dvec3 datum, across, axis;
  glm::length_t nearest = 2;  ///< The coordinate axis that `axis` is nearest, and points along.

  /// The datum lies towards +x, or towards +y if the axis is nearest x.
  static Frame along(glm::dvec3 axis);
  Point flat(glm::dvec3 point) const { return {glm::dot(point, datum), glm::dot(point, across)}; }
};

struct CloudAxis {
  glm::dvec3 direction;
  bool is_of_tube = false;  ///< The points lie at several depths at the same angle.
};

/// The normal of a ring's plane, or a tube's axis. Stray points do not move it. There are at least three
/// points, all finite.
CloudAxis axis_of(std::span<const glm::dvec3> points);

struct RoughCircle : Circle {
  double scatter = 0;  ///< Three in four points lie within this share of the radius from it.
};

/// The algebraic fit, which needs no order and no pole, without the points that lie far off. There is at
/// least one point, and all are finite.
RoughCircle rough_circle(std::span<const Point> points);

}  // namespace pipefit
