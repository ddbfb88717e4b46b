#include "lift/clearance.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

namespace pipefit::lift {
namespace {

glm::dvec3 point_on(const Segment& segment, double share) {
  return segment.from + share * (segment.to - segment.from);
}

/// numerator / denominator within [0, 1], or 0 where the denominator vanishes.
double share_of(double numerator, double denominator) {
  return denominator > 0 ? std::clamp(numerator / denominator, 0.0, 1.0) : 0;
}

double nearest_share(const Segment& segment, const glm::dvec3& point) {
  const glm::dvec3 along = segment.to - segment.from;
  return share_of(glm::dot(point - segment.from, along), glm::dot(along, along));
}

/// The share of `own` that is nearest to `other`: start where the two lines come closest, which for parallel
/// lines is anywhere, then project on `other` and back.
double closest_share(const Segment& own, const Segment& other) {
  const glm::dvec3 along = other.to - other.from;
  const glm::dvec3 normal = glm::cross(own.to - own.from, along);
  const double share =
      share_of(glm::dot(glm::cross(other.from - own.from, along), normal), glm::dot(normal, normal));
  return nearest_share(own, point_on(other, nearest_share(other, point_on(own, share))));
}

/// The distance between the segments' bounding boxes, which they cannot beat.
double box_distance(const Segment& a, const Segment& b) {
  const glm::dvec3 apart = glm::max(glm::min(a.from, a.to) - glm::max(b.from, b.to),
                                    glm::min(b.from, b.to) - glm::max(a.from, a.to));
  return glm::length(glm::max(apart, 0.0));
}

}  // namespace

Surroundings surroundings_of(const Setup& setup) {
  Surroundings surroundings{.radius_m = setup.outside_diameter_m / 2, .ground_m = ground_level(setup)};
  for (const auto& [length, offset] : setup.neighbours)
    surroundings.stalks.push_back({{0, 0, offset}, {length, 0, offset}});
  return surroundings;
}

Gap ground_gap(const Surroundings& surroundings, const glm::dvec3& position, double at_m) {
  return {position.y - surroundings.radius_m - surroundings.ground_m,
          at_m,
          position,
          {position.x, surroundings.ground_m, position.z}};
}

Clearance find_clearance(const Surroundings& surroundings, std::span<const glm::dvec3> points,
                         std::span<const double> at_m) {
  assert(points.size() >= 2 && points.size() == at_m.size());
  const auto lowest = std::ranges::min_element(points, {}, [](const glm::dvec3& point) { return point.y; });
  Clearance clearance{.ground = ground_gap(surroundings, *lowest, at_m[lowest - points.begin()])};
  double least = INFINITY;
  for (std::size_t i = 0; i + 1 < points.size(); ++i) {
    const Segment own{points[i], points[i + 1]};
    for (std::size_t stalk = 0; stalk < surroundings.stalks.size(); ++stalk) {
      const Segment& other = surroundings.stalks[stalk];
      if (box_distance(own, other) >= least) continue;
      const double share = closest_share(own, other);
      const glm::dvec3 here = point_on(own, share);
      const glm::dvec3 there = point_on(other, nearest_share(other, here));
      if (glm::distance(here, there) >= least) continue;
      least = glm::distance(here, there);
      clearance.stalks = {least - 2 * surroundings.radius_m, std::lerp(at_m[i], at_m[i + 1], share), here,
                          there};
      clearance.neighbour = stalk;
    }
  }
  return clearance;
}

Clearance find_clearance(const Setup& setup, const Statics& statics) {
  std::vector<glm::dvec3> points;
  std::vector<double> at_m;
  for (const Station& station : statics.line) {
    points.emplace_back(station.at_m, station.height_m, 0);
    at_m.push_back(station.at_m);
  }
  return find_clearance(surroundings_of(setup), points, at_m);
}

}  // namespace pipefit::lift
