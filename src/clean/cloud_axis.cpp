#include "clean/cloud_axis.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <numbers>

namespace pipefit {
namespace {

using Cloud = std::vector<glm::dvec3>;

/// Of the radius: 0.3 mm in a bore of 300.
constexpr double least_tube_depth = 0.002;
constexpr std::size_t lobes = 8;
constexpr std::size_t shape_terms = 2 * lobes + 1;

/// Fits values by a sum of N terms, through the normal equations. A term that the others explain gets 0.
template <std::size_t N>
class LeastSquares {
 public:
  using Terms = std::array<double, N>;

  void add(const Terms& terms, double value) {
    for (std::size_t i = 0; i < N; ++i) {
      for (std::size_t j = 0; j < N; ++j) rows_[i][j] += terms[i] * terms[j];
      rows_[i][N] += terms[i] * value;
    }
    squares_ += value * value;
    count_ += 1;
  }

  struct Solution {
    Terms weights{};
    double rms = 0;  ///< Of what is left over.
  };

  Solution solve() const {
    auto rows = rows_;
    std::array<bool, N> is_used{};
    for (std::size_t i = 0; i < N; ++i) {
      is_used[i] = rows[i][i] > 1e-10 * rows_[i][i];
      for (std::size_t j = 0; j < N && is_used[i]; ++j) {
        const double factor = j == i ? 0 : rows[j][i] / rows[i][i];
        for (std::size_t k = 0; k <= N; ++k) rows[j][k] -= factor * rows[i][k];
      }
    }
    Solution solution;
    double left = squares_;
    for (std::size_t i = 0; i < N; ++i) {
      solution.weights[i] = is_used[i] ? rows[i][N] / rows[i][i] : 0;
      left -= solution.weights[i] * rows_[i][N];
    }
    solution.rms = std::sqrt(std::max(left, 0.0) / std::max(count_, 1.0));
    return solution;
  }

 private:
  std::array<std::array<double, N + 1>, N> rows_{};
  double squares_ = 0;
  double count_ = 0;
};

/// The value that `share` of them do not exceed.
template <typename Points, typename Figure>
double quantile_of(const Points& points, double share, Figure figure) {
  std::vector<double> values(points.size());
  std::ranges::transform(points, values.begin(), figure);
  return quantile(values, share);
}

/// At most `most`, by a stride that no ring's count shares.
Cloud thinned(std::span<const glm::dvec3> points, std::size_t most) {
  if (points.size() <= most) return {points.begin(), points.end()};
  Cloud few(most);
  for (std::size_t k = 0; k < most; ++k)
    few[k] = points[static_cast<std::size_t>(std::fmod(static_cast<double>(k) * std::numbers::phi, 1.0) *
                                             static_cast<double>(points.size()))];
  return few;
}

/// The direction of least spread, by inverse iteration. It moves the points' mean to the origin.
glm::dvec3 normal_of(Cloud& points) {
  glm::dvec3 mean(0);
  for (const glm::dvec3& point : points) mean += point / static_cast<double>(points.size());
  glm::dmat3 spread(0);
  for (glm::dvec3& point : points) {
    point -= mean;
    spread += glm::outerProduct(point, point);
  }
  // The adjugate stands in for the inverse, which a flat ring lacks.
  glm::dmat3 power(glm::cross(spread[1], spread[2]), glm::cross(spread[2], spread[0]),
                   glm::cross(spread[0], spread[1]));
  for (int round = 0; round < 12; ++round) {
    const double trace = power[0][0] + power[1][1] + power[2][2];
    if (!(trace > 0)) return {0, 0, 1};
    power /= trace;
    power = power * power;
  }
  return glm::normalize(power[power[0][0] > power[1][1] && power[0][0] > power[2][2] ? 0
                              : power[1][1] > power[2][2]                            ? 1
                                                                                     : 2]);
}

RoughCircle circle_along(const Cloud& points, const Frame& frame) {
  std::vector<Point> flat(points.size());
  std::ranges::transform(points, flat.begin(), [&](glm::dvec3 point) { return frame.flat(point); });
  return rough_circle(flat);
}

/// The direction along which the points look most like a circle, to about a degree.
glm::dvec3 roundest_view(const Cloud& points, glm::dvec3 best) {
  const auto scatter = [&](glm::dvec3 axis) { return circle_along(points, Frame::along(axis)).scatter; };
  double least = scatter(best);
  const auto attempt = [&](glm::dvec3 axis) {
    const double own = scatter(axis);
    if (own < least) best = glm::normalize(axis);
    least = std::min(least, own);
  };
  // A long tube looks round only from very near its axis, which is then its direction of greatest spread.
  glm::dvec3 longest(0.6, 0.5, 0.62);
  for (int round = 0; round < 30; ++round) {
    glm::dvec3 next(0);
    for (const glm::dvec3& point : points) next += point * glm::dot(point, longest);
    if (glm::length(next) > 0) longest = glm::normalize(next);
  }
  attempt(longest);
  constexpr int directions = 120;
  for (int k = 0; k < directions; ++k) {
    const double z = (k + 0.5) / directions, turn = 2 * std::numbers::pi * std::numbers::phi * k;
    attempt({std::sqrt(1 - z * z) * std::cos(turn), std::sqrt(1 - z * z) * std::sin(turn), z});
  }
  for (int round = 0; round < 12; ++round) {
    const Frame frame = Frame::along(best);
    const double step = 0.12 * std::pow(0.7, round);
    for (const glm::dvec3& side : {frame.datum, -frame.datum, frame.across, -frame.across})
      attempt(frame.axis + step * side);
  }
  return best;
}

struct Lean {
  glm::dvec3 axis;   ///< A better one.
  double depth = 0;  ///< The rms spread along it that the angle does not explain, as a share of the radius.
  double doubt = 0;  ///< Its standard error, in radians.
};

/// Fits the radius by lobes, a taper, and a centre that moves with depth. A plain cylinder would tilt until
/// it had explained the ovality away.
Lean lean_of(const Cloud& points, glm::dvec3 axis) {
  const Frame frame = Frame::along(axis);
  const RoughCircle circle = circle_along(points, frame);
  LeastSquares<shape_terms> depths;
  LeastSquares<shape_terms + 3> radii;
  for (const glm::dvec3& point : points) {
    const Point at = frame.flat(point);
    const double x = at.x - circle.centre.x, y = at.y - circle.centre.y, radius = std::hypot(x, y);
    if (!(radius > 0) || std::abs(radius / circle.radius - 1) > 4 * circle.scatter + 1e-4) continue;
    const double depth = glm::dot(point, frame.axis);
    std::array<double, shape_terms> shape{1, x / radius, y / radius};
    for (std::size_t k = 3; k < shape_terms; k += 2) {
      shape[k] = shape[k - 2] * shape[1] - shape[k - 1] * shape[2];
      shape[k + 1] = shape[k - 2] * shape[2] + shape[k - 1] * shape[1];
    }
    std::array<double, shape_terms + 3> terms{};
    std::ranges::copy(shape, terms.begin());
    for (std::size_t k = 0; k < 3; ++k) terms[shape_terms + k] = depth * shape[k];
    depths.add(shape, depth);
    radii.add(terms, radius - circle.radius);
  }
  const double depth = depths.solve().rms;
  const auto [weights, rms] = radii.solve();
  if (!(depth > 0)) return {frame.axis};
  return {glm::normalize(frame.axis + weights[shape_terms + 1] * frame.datum +
                         weights[shape_terms + 2] * frame.across),
          depth / circle.radius, rms * std::sqrt(2.0 / static_cast<double>(points.size())) / depth};
}

}  // namespace

Frame Frame::along(glm::dvec3 axis) {
  const glm::dvec3 size = glm::abs(axis);
  const glm::length_t nearest = size.z >= size.x && size.z >= size.y ? 2 : size.y >= size.x ? 1 : 0;
  axis = glm::normalize(axis[nearest] < 0 ? -axis : axis);
  const glm::dvec3 towards = nearest == 0 ? glm::dvec3(0, 1, 0) : glm::dvec3(1, 0, 0);
  const glm::dvec3 datum = glm::normalize(towards - glm::dot(towards, axis) * axis);
  return {datum, glm::cross(axis, datum), axis, nearest};
}

RoughCircle rough_circle(std::span<const Point> points) {
  RoughCircle circle{
      {{quantile_of(points, 0.5, std::mem_fn(&Point::x)), quantile_of(points, 0.5, std::mem_fn(&Point::y))}}};
  const auto off = [&](Point point) {
    const double x = point.x - circle.centre.x, y = point.y - circle.centre.y;
    return std::abs(std::sqrt(x * x + y * y) - circle.radius);
  };
  double reach = quantile_of(points, 0.75, off);
  for (int round = 0; round < 2; ++round) {
    LeastSquares<3> fit;
    for (const Point point : points) {
      const double x = point.x - circle.centre.x, y = point.y - circle.centre.y;
      if (off(point) <= 4 * reach) fit.add({1, 2 * x, 2 * y}, x * x + y * y);
    }
    const auto [rest, x, y] = fit.solve().weights;
    circle.centre = {circle.centre.x + x, circle.centre.y + y};
    circle.radius = std::sqrt(std::max(rest + x * x + y * y, 1e-12));
    reach = quantile_of(points, 0.75, off);
  }
  circle.scatter = reach / circle.radius;
  return circle;
}

CloudAxis axis_of(std::span<const glm::dvec3> points) {
  Cloud cloud = thinned(points, 10'000);
  glm::dvec3 middle;
  for (const glm::length_t k : {0, 1, 2})
    middle[k] = quantile_of(cloud, 0.5, [&](glm::dvec3 point) { return point[k]; });
  const auto distance = [&](glm::dvec3 point) { return glm::distance(point, middle); };
  const double size = quantile_of(cloud, 0.75, distance);
  std::erase_if(cloud, [&](glm::dvec3 point) { return distance(point) > 3 * size; });

  glm::dvec3 normal = normal_of(cloud);
  const auto height = [&](glm::dvec3 point) { return std::abs(glm::dot(point, normal)); };
  double thickness = 0;
  for (int round = 0; round < 2; ++round) {
    thickness = quantile_of(cloud, 0.9, height);
    std::erase_if(cloud, [&](glm::dvec3 point) { return height(point) > 3 * thickness + 1e-6 * size; });
    normal = normal_of(cloud);
  }
  if (thickness <= least_tube_depth * size) return {normal};

  // A short tube's plane is a good start, where the roundest view would be the one that hides its ovality.
  const Cloud few = thinned(cloud, 400);
  const bool is_short = thickness < 0.3 * circle_along(few, Frame::along(normal)).radius &&
                        circle_along(few, Frame::along(normal)).scatter < 0.05;
  Lean lean = lean_of(cloud, is_short ? normal : roundest_view(few, normal));
  if (lean.depth <= least_tube_depth) return {normal};
  // In so short a tube, a dent moves the centre as far as a steep tilt would.
  if (is_short && lean.depth < 0.025) return {normal, true};
  for (int round = 0; round < 5; ++round) lean = lean_of(cloud, lean.axis);
  return {glm::length(glm::cross(lean.axis, normal)) < 3 * lean.doubt ? normal : lean.axis, true};
}

}  // namespace pipefit
