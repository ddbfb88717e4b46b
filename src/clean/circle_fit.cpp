#include "clean/circle_fit.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

namespace pipefit {
namespace {

constexpr double radian_deg = 180 / std::numbers::pi;

/// Solves the 3 × 3 system whose rows end in their right-hand sides. It is positive definite, so it needs
/// no pivoting.
std::array<double, 3> solve(std::array<std::array<double, 4>, 3> rows) {
  for (std::size_t i = 0; i < 3; ++i)
    for (std::size_t j = 0; j < 3; ++j) {
      if (j == i) continue;
      const double factor = rows[j][i] / rows[i][i];
      for (std::size_t k = 0; k < 4; ++k) rows[j][k] -= factor * rows[i][k];
    }
  return {rows[0][3] / rows[0][0], rows[1][3] / rows[1][1], rows[2][3] / rows[2][2]};
}

Point direction_of(double degrees) {
  return {std::cos(degrees / radian_deg), std::sin(degrees / radian_deg)};
}

struct Ray {
  Point direction;  ///< Of length 1.
  double radius = 0;
  double share = 0;  ///< Of the turn, seen from the pole.
};

/// Each direction is the one before, turned by the step: an even scan then needs a single sine.
std::vector<Ray> rays_of(const Ring& ring) {
  std::vector<Ray> rays;
  rays.reserve(ring.samples.size());
  Point direction = direction_of(ring.samples[0].angle);
  Point turn{1, 0};
  double step = 0;
  for (std::ptrdiff_t k = 0; k < ring.size(); ++k) {
    rays.push_back({direction, ring.radius(k), ring.sweep(k - 1, k + 1)});
    if (const double next = ring.sweep(k, k + 1); std::abs(next - step) > 1e-12)
      turn = direction_of(step = next);
    direction = {direction.x * turn.x - direction.y * turn.y, direction.x * turn.y + direction.y * turn.x};
  }
  return rays;
}

Sample seen_along(Point centre, Sample sample, Point direction) {
  const double along = sample.radius - centre.x * direction.x - centre.y * direction.y;
  const double across = centre.x * direction.y - centre.y * direction.x;
  const double slope = across / along;
  // The series is good to 1e-10 where it is used.
  const double turned = std::abs(across) < 0.05 * along
                            ? slope * (1 - slope * slope * (1.0 / 3 - slope * slope * 0.2))
                            : std::atan2(across, along);
  return {wrapped(sample.angle + turned * radian_deg), std::sqrt(along * along + across * across)};
}

/// One Gauss-Newton step from `centre`: the distances are fitted by radius + dx·cos + dy·sin.
Circle improve(const std::vector<Ray>& rays, Point centre) {
  double cc = 0, cs = 0, ss = 0, c = 0, s = 0, total = 0, cd = 0, sd = 0, d = 0;
  for (const auto& [direction, radius, share] : rays) {
    const Point at{radius * direction.x, radius * direction.y};
    const Point from{at.x - centre.x, at.y - centre.y};
    const double distance = std::sqrt(from.x * from.x + from.y * from.y);
    const double inverse = 1 / distance;
    const double cos = from.x * inverse;
    const double sin = from.y * inverse;
    // The share as seen from the centre.
    const double weight = share * radius * radius * inverse / std::abs(at.x * cos + at.y * sin);
    cc += weight * cos * cos;
    cs += weight * cos * sin;
    ss += weight * sin * sin;
    c += weight * cos;
    s += weight * sin;
    total += weight;
    cd += weight * cos * distance;
    sd += weight * sin * distance;
    d += weight * distance;
  }
  const auto [dx, dy, radius] = solve({{{cc, cs, c, cd}, {cs, ss, s, sd}, {c, s, total, d}}});
  return {{centre.x + dx, centre.y + dy}, radius};
}

}  // namespace

std::optional<Circle> centre_on_circle(std::vector<Sample>& samples) {
  const std::vector<Ray> rays = rays_of({samples});
  Circle circle;
  for (int round = 0;; ++round) {
    const Point before = circle.centre;
    circle = improve(rays, before);
    if (round == 50 || !(std::hypot(circle.centre.x, circle.centre.y) < circle.radius)) return std::nullopt;
    // What is left after a step is a small part of that step.
    if (std::hypot(circle.centre.x - before.x, circle.centre.y - before.y) < 1e-5 * circle.radius) break;
  }
  for (std::size_t k = 0; k < samples.size(); ++k)
    samples[k] = seen_along(circle.centre, samples[k], rays[k].direction);
  sort_by_angle(samples);
  return circle;
}

Sample seen_from(Point centre, Sample sample) {
  return seen_along(centre, sample, direction_of(sample.angle));
}

double out_of_roundness(Profile profile) {
  const std::size_t points = profile.size();
  double low = INFINITY, high = 0;
  for (std::size_t k = 0; k < (points + 1) / 2; ++k) {
    // With an odd count the opposite point lies between two samples.
    const double opposite = (double{profile[k + points / 2]} + profile[(k + (points + 1) / 2) % points]) / 2;
    low = std::min(low, profile[k] + opposite);
    high = std::max(high, profile[k] + opposite);
  }
  return high - low;
}

}  // namespace pipefit
