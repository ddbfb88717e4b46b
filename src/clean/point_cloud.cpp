#include "clean/point_cloud.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bitset>
#include <cmath>

#include <limits>
#include <numbers>

#include "clean/cloud_axis.hpp"
#include "clean/tube.hpp"
#include "core/errors.hpp"
#include "core/limits.hpp"

namespace pipefit {
namespace {

constexpr double radian = 180 / std::numbers::pi;

bool is_dropout(Point3 point) {
  return std::isnan(point.x + point.y + point.z) || (point.x == 0 && point.y == 0 && point.z == 0);
}

/// Scanners write x = y = 0 for no reading, with any z.
bool has_constant_z(std::span<const Point3> cloud) {
  std::optional<double> seen;
  return std::ranges::all_of(cloud, [&](Point3 point) {
    if (std::isnan(point.x + point.y + point.z) || (point.x == 0 && point.y == 0)) return true;
    if (!seen) seen = point.z;
    return point.z == *seen;
  });
}

Sample polar(Point point, Point centre) {
  const double x = point.x - centre.x, y = point.y - centre.y;
  return {wrapped(std::atan2(y, x) * radian), std::hypot(x, y)};
}

glm::dvec3 vector_of(Point3 point) {
  return {point.x, point.y, point.z};
}

/// A cloud's points about an axis.
struct LaidTube {
  /// Heights count from where the axis crosses the coordinate plane, however far from the origin that is.
  LaidTube(std::span<const Point3> cloud, const Frame& its_frame, glm::dvec3 middle, bool have_depths)
      : frame(its_frame),
        level(glm::dot(middle, frame.axis) - middle[frame.nearest] / frame.axis[frame.nearest]) {
    std::vector<Point> flat;
    for (const Point3& point : cloud)
      if (!is_dropout(point)) flat.push_back(frame.flat(vector_of(point)));
    circle = rough_circle(flat);
    for (const Point3& point : cloud) {
      if (is_dropout(point)) continue;
      const double height = have_depths ? point.z : height_of(vector_of(point));
      points.push_back({polar(flat[points.size()], circle.centre), height, point.outside});
      if (std::abs(points.back().radius / circle.radius - 1) > std::max(widest_scatter, 4 * circle.scatter))
        continue;
      top = std::max(top, height);
      foot = std::min(foot, height);
    }
    std::ranges::sort(points, {}, &Sample::angle);
  }

  double height_of(glm::dvec3 point) const { return glm::dot(point, frame.axis) - level; }
  /// With their depths below a face at that height. `inwards` is the sign of the heights behind it.
  std::vector<TubePoint> from(double height, double inwards) const {
    std::vector<TubePoint> seen = points;
    for (TubePoint& point : seen) point.depth = inwards * (point.depth - height);
    return seen;
  }

  Frame frame;
  double level;
  RoughCircle circle;
  std::vector<TubePoint> points;  ///< With their heights for depths.
  double foot = std::numeric_limits<double>::infinity(), top = -foot;
};

void cut_tube(CloudSection& section, const LaidTube& tube, std::optional<double> depth_mm, bool have_depths) {
  const RoughCircle& circle = tube.circle;
  const double top = tube.top, foot = tube.foot;
  const auto cut = [&](CloudFace& face, double height, double inwards) {
    try {
      const TubeSection mean = section_of_tube(tube.from(height, inwards), depth_mm);
      face = {{}, mean.outside, mean.scatter_mm};
      for (const auto& [angle, radius] : mean.samples)
        face.points.push_back({circle.centre.x + radius * std::cos(angle / radian),
                               circle.centre.y + radius * std::sin(angle / radian)});
      return mean;
    } catch (const InputError& error) {
      face = {.fault = error.what()};
      return TubeSection{};
    }
  };
  const TubeSection front = cut(section.front, have_depths && depth_mm ? 0 : top, -1);
  if (have_depths) return;
  const TubeSection back = cut(section.back.emplace(), foot, 1);
  const bool starts_at_origin = std::abs(top) < 5 && std::abs(top) < std::abs(foot);
  section.face_matters = !starts_at_origin && !depth_mm &&
                         (differ(front, back) || section.front.fault.empty() != section.back->fault.empty());
}

}  // namespace

CloudSection section_of(std::span<const Point3> cloud, std::optional<double> depth_mm, bool have_depths,
                        bool is_along_z) {
  CloudSection section;
  std::vector<glm::dvec3> points;
  for (const Point3& point : cloud) {
    section.front.outside.push_back(point.outside);
    if (!is_dropout(point)) points.push_back(vector_of(point));
  }
  glm::dvec3 middle(0);
  for (const glm::dvec3& point : points) middle += point / static_cast<double>(points.size());
  section.middle = {middle.x, middle.y, middle.z};
  if (points.size() < limits::min_points || has_constant_z(cloud)) {
    for (const Point3& point : cloud)
      section.front.points.push_back({point.x, point.x == 0 && point.y == 0 ? NAN : point.y});
    return section;
  }
  const CloudAxis axis = axis_of(points);
  if (std::isnan(glm::length(axis.direction)))
    throw InputError("the points form no ring or tube: check the columns", "columns");
  const Frame frame = Frame::along(is_along_z || have_depths ? glm::dvec3(0, 0, 1) : axis.direction);
  section.shape = axis.is_of_tube ? CloudSection::Shape::tube : CloudSection::Shape::ring;
  section.axis = {frame.axis.x, frame.axis.y, frame.axis.z};
  section.seen_from = "xyz"[frame.nearest];
  section.tilt_deg = std::acos(std::min(frame.axis[frame.nearest], 1.0)) * radian;
  if (!axis.is_of_tube) {
    for (const Point3& point : cloud)
      section.front.points.push_back(is_dropout(point) ? Point{NAN, NAN} : frame.flat(vector_of(point)));
    return section;
  }
  LaidTube tube(cloud, frame, middle, have_depths);
  // The points of a root face would tilt the axis.
  if (!have_depths && !is_along_z &&
      (has_root_face(tube.from(tube.top, -1)) || has_root_face(tube.from(tube.foot, 1)))) {
    std::erase_if(points, [&](glm::dvec3 point) {
      return tube.height_of(point) > tube.top - lip_mm || tube.height_of(point) < tube.foot + lip_mm;
    });
    if (const CloudAxis better = points.size() < limits::min_points ? axis : axis_of(points);
        better.is_of_tube && glm::dot(Frame::along(better.direction).axis, frame.axis) > 0.99)
      tube = LaidTube(cloud, Frame::along(better.direction), middle, have_depths);
  }
  cut_tube(section, tube, depth_mm, have_depths);
  return section;
}

std::optional<bool> faces_backwards(const CloudSection& end, const CloudSection& other) {
  constexpr double shortest_pipe_mm = 1000;
  const glm::dvec3 towards = vector_of(other.middle) - vector_of(end.middle);
  const double along = glm::dot(towards, vector_of(end.axis));
  if (!(std::abs(along) > shortest_pipe_mm) || std::abs(along) < 0.98 * glm::length(towards))
    return std::nullopt;
  return along > 0;
}

bool forms_ring(std::span<const Point> points) {
  std::vector<Point> finite;
  std::ranges::copy_if(points, std::back_inserter(finite),
                       [](Point point) { return !std::isnan(point.x + point.y); });
  if (finite.size() < limits::min_points) return false;
  const RoughCircle circle = rough_circle(finite);
  if (!(circle.scatter < 0.1)) return false;
  constexpr int sectors = 6;
  std::bitset<sectors> reached;
  for (const Point point : finite)
    reached.set(static_cast<std::size_t>(polar(point, circle.centre).angle * sectors / 360) % sectors);
  return reached.count() >= (circle.scatter < 0.02 ? 3 : sectors - 1);
}

}  // namespace pipefit
