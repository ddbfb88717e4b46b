#include "clean/point_cloud.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bitset>
#include <cmath>
#include <limits>
#include <numbers>

#include "clean/cloud_axis.hpp"
#include "core/errors.hpp"
#include "core/limits.hpp"

namespace pipefit {
namespace {

constexpr double radian = 180 / std::numbers::pi;
/// Either side of a depth, with a little for the rounding of rings that lie just that far away.
constexpr double band_mm = 5.05;
/// Of the radius. Points that scatter more are not of one wall.
constexpr double widest_scatter = 0.02;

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

struct CloudSample : Sample {
  double height = 0;  ///< Along the axis.
  float outside = NAN;
};

void keep_band(std::vector<CloudSample>& samples, const RoughCircle& circle, double depth) {
  double foot = std::numeric_limits<double>::infinity(), face = -foot;
  for (const CloudSample& sample : samples) {
    if (std::abs(sample.radius / circle.radius - 1) > std::max(widest_scatter, 4 * circle.scatter)) continue;
    face = std::max(face, sample.height);
    foot = std::min(foot, sample.height);
  }
  std::vector<CloudSample> kept;
  for (const CloudSample& sample : samples)
    if (std::abs(face - depth - sample.height) <= band_mm) kept.push_back(sample);
  if (kept.size() < limits::min_points)
    throw InputError(
        fmt::format("only {} points lie within 5 mm of --depth {:g}, in a tube that is {:.4g} mm long",
                    kept.size(), depth, face - foot),
        "depth");
  samples = std::move(kept);
}

/// Each group of nearly one angle becomes the mean of its middle half, which a stray point does not move.
void average_along(std::vector<CloudSample> samples, const Circle& circle, Section& section) {
  // The groups start in the widest gap, so that none is cut in two at the datum.
  std::ranges::sort(samples, {}, &Sample::angle);
  const std::vector<Sample> angles(samples.begin(), samples.end());
  const Ring ring{angles};
  std::ptrdiff_t start = 0;
  for (std::ptrdiff_t k = 1; k < ring.size(); ++k)
    if (ring.sweep(k - 1, k) > ring.sweep(start - 1, start)) start = k;
  for (Sample& sample : std::span(samples).first(start)) sample.angle += 360;
  std::ranges::rotate(samples, samples.begin() + start);

  const double width_deg = std::clamp(4 * 360.0 / static_cast<double>(samples.size()), 0.2, 0.45);
  std::vector<double> offsets;
  section.points.clear();
  section.outside.clear();
  for (auto first = samples.begin(), last = first; first != samples.end(); first = last) {
    last = std::find_if(first, samples.end(),
                        [&](const CloudSample& sample) { return sample.angle >= first->angle + width_deg; });
    const std::span group(first, last);
    std::ranges::sort(group, {}, &Sample::radius);
    const std::size_t trimmed = (group.size() + 1) / 4;
    Sample mean;
    const std::span middle = group.subspan(trimmed, group.size() - 2 * trimmed);
    for (const Sample& sample : middle) {
      mean.angle += sample.angle / static_cast<double>(middle.size());
      mean.radius += sample.radius / static_cast<double>(middle.size());
    }
    std::vector<double> outsides;
    for (const CloudSample& sample : group)
      if (!std::isnan(sample.outside)) outsides.push_back(sample.outside);
    section.outside.push_back(outsides.empty() ? NAN : static_cast<float>(quantile(outsides, 0.5)));
    for (const Sample& sample : group) offsets.push_back(std::abs(sample.radius - mean.radius));
    section.points.push_back({circle.centre.x + mean.radius * std::cos(mean.angle / radian),
                              circle.centre.y + mean.radius * std::sin(mean.angle / radian)});
  }
  section.scatter_mm = quantile(offsets, 0.9);
  if (section.scatter_mm > widest_scatter * circle.radius)
    throw InputError(
        fmt::format(
            "the points scatter by {:.3g} mm about a bore of {:.4g} mm, so they are not of one wall: crop "
            "them to the bore, or give --depth",
            section.scatter_mm, 2 * circle.radius),
        "depth");
}

}  // namespace

Section section_of(std::span<const Point3> cloud, std::optional<double> depth_mm) {
  Section section;
  std::vector<glm::dvec3> points;
  for (const Point3& point : cloud) {
    section.outside.push_back(point.outside);
    if (!is_dropout(point)) points.emplace_back(point.x, point.y, point.z);
  }
  if (points.size() < limits::min_points || has_constant_z(cloud)) {
    for (const Point3& point : cloud)
      section.points.push_back({point.x, point.x == 0 && point.y == 0 ? NAN : point.y});
    return section;
  }
  const CloudAxis axis = axis_of(points);
  if (std::isnan(glm::length(axis.direction)))
    throw InputError("the points form no ring or tube: check the columns", "columns");
  const Frame frame = Frame::along(axis.direction);
  section.shape = axis.is_of_tube ? Section::Shape::tube : Section::Shape::ring;
  section.seen_from = "xyz"[frame.nearest];
  section.tilt_deg = std::acos(std::min(frame.axis[frame.nearest], 1.0)) * radian;
  if (!axis.is_of_tube) {
    for (const Point3& point : cloud)
      section.points.push_back(is_dropout(point) ? Point{NAN, NAN} : frame.flat({point.x, point.y, point.z}));
    return section;
  }
  for (const glm::dvec3& point : points) section.points.push_back(frame.flat(point));
  const RoughCircle circle = rough_circle(section.points);
  std::vector<CloudSample> samples;
  for (const Point3& point : cloud)
    if (const std::size_t k = samples.size(); !is_dropout(point))
      samples.push_back(
          {polar(section.points[k], circle.centre), glm::dot(points[k], frame.axis), point.outside});
  if (depth_mm) keep_band(samples, circle, *depth_mm);
  average_along(std::move(samples), circle, section);
  return section;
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
  return reached.count() >= sectors - 1;
}

}  // namespace pipefit
