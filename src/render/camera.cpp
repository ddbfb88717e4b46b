#include "render/camera.hpp"

#include <algorithm>
#include <glm/gtc/matrix_transform.hpp>

namespace pipefit {
namespace {

constexpr double half_view = 0.29;  ///< The tangent of half the vertical field of view.
constexpr double nearest = 0.3;
constexpr double farthest = 2e7;

glm::dvec3 up_of(const Camera& camera) {
  return glm::cross(camera.backward(), camera.right());
}

/// From the target to a screen position, at the target's depth.
glm::dvec3 offset_of(const Camera& camera, const glm::dvec2& screen) {
  return camera.half_height() * (screen.x * camera.aspect * camera.right() + screen.y * up_of(camera));
}

}  // namespace

glm::dvec3 Ray::meet(const glm::dvec3& point, const glm::dvec3& normal) const {
  const double approach = glm::dot(direction, normal);
  return std::abs(approach) < 1e-6 ? point : at(glm::dot(point - origin, normal) / approach);
}

bool Bounds::is_crossed_by(const Ray& ray) const {
  const glm::dvec3 pace =
      1.0 / glm::mix(ray.direction, glm::dvec3(1e-30), glm::equal(ray.direction, glm::dvec3(0)));
  const auto [in, out] = between((low - ray.origin) * pace, (high - ray.origin) * pace);
  return std::max({in.x, in.y, in.z, 0.0}) <= std::min({out.x, out.y, out.z});
}

glm::dvec3 Camera::right() const {
  return {std::cos(glm::radians(yaw_deg)), 0, -std::sin(glm::radians(yaw_deg))};
}

glm::dvec2 Camera::pixel_size(double height) const {
  return 2 * half_view / height * (orthographic ? glm::dvec2(distance, 0) : glm::dvec2(0, 1));
}

glm::dvec3 Camera::backward() const {
  const double yaw = glm::radians(yaw_deg);
  const double pitch = glm::radians(pitch_deg);
  return {std::sin(yaw) * std::cos(pitch), std::sin(pitch), std::cos(yaw) * std::cos(pitch)};
}

double Camera::half_height() const {
  return distance * half_view;
}

glm::dmat4 Camera::view_projection(const glm::dvec3& anchor) const {
  const double near = 0.02 * distance;
  const double far = 200 * distance + 500;
  const glm::dvec2 half = glm::dvec2(aspect, 1) * half_view * (orthographic ? distance : near);
  const glm::dmat4 projection = orthographic ? glm::ortho(-half.x, half.x, -half.y, half.y, near, far)
                                             : glm::frustum(-half.x, half.x, -half.y, half.y, near, far);
  return projection * glm::lookAt(eye() - anchor, target - anchor, up_of(*this));
}

Ray Camera::ray(const glm::dvec2& screen) const {
  const glm::dvec3 offset = offset_of(*this, screen);
  if (orthographic) return {eye() + offset, -backward()};
  return {eye(), glm::normalize(offset - distance * backward())};
}

std::optional<glm::dvec2> Camera::project(const glm::dvec3& point) const {
  const double depth = glm::dot(eye() - point, backward());
  if (depth < 0.02 * distance) return std::nullopt;
  const glm::dvec2 across(glm::dot(point - target, right()) / aspect, glm::dot(point - target, up_of(*this)));
  return across / (half_view * (orthographic ? distance : depth));
}

void Camera::orbit(double yaw, double pitch) {
  yaw_deg = std::remainder(yaw_deg + yaw, 360);
  pitch_deg = std::clamp(pitch_deg + pitch, -90.0, 90.0);
}

void Camera::pan(const glm::dvec2& screen) {
  target = glm::clamp(target - offset_of(*this, screen), -farthest, farthest);
}

void Camera::zoom(double factor, const glm::dvec3& point) {
  const double next = std::clamp(distance / factor, nearest, farthest);
  target = glm::mix(point, target, next / distance);
  distance = next;
}

void Camera::frame(const Bounds& bounds) {
  target = bounds.centre();
  // For each side of the picture, how far the box reaches through a plane that leans as that side does.
  const glm::dvec2 lean = glm::dvec2(aspect, 1) * half_view / 1.08;
  const auto reach = [&](const glm::dvec3& side, double its_lean) {
    return glm::dot(glm::abs(side + (orthographic ? 0 : its_lean) * backward()), bounds.size()) / 2;
  };
  distance = nearest;
  for (const auto& [side, its_lean] : {std::pair{right(), lean.x}, {up_of(*this), lean.y}}) {
    target += side * (reach(side, its_lean) - reach(-side, its_lean)) / 2.0;
    distance = std::max(distance, (reach(side, its_lean) + reach(-side, its_lean)) / 2 / its_lean);
  }
  // Perspective leaves the box off centre in the direction that has room to spare.
  for (int round = 0; round < 4; ++round) {
    glm::dvec2 low(1), high(-1);
    for (int corner = 0; corner < 8; ++corner) {
      const glm::dvec2 place =
          project(glm::mix(bounds.low, bounds.high, glm::dvec3(corner & 1, corner >> 1 & 1, corner >> 2)))
              .value_or(glm::dvec2(0));
      low = glm::min(low, place);
      high = glm::max(high, place);
    }
    pan(-0.35 * (low + high));
  }
  // The eye stays, and the target slides to the box's middle height, so that zooming leads to what is in it.
  if (orthographic || std::abs(backward().y) < 0.2) return;
  const double slide = std::min((bounds.centre().y - target.y) / backward().y, distance / 2);
  target += slide * backward();
  distance -= slide;
}

void Camera::ease_to(const Camera& goal, double share) {
  const Camera before = *this;
  const double turn = std::remainder(goal.yaw_deg - yaw_deg, 360);
  const double left = glm::distance(target, goal.target) / goal.distance +
                      std::abs(std::log(goal.distance / distance)) +
                      (std::abs(turn) + std::abs(goal.pitch_deg - pitch_deg)) / 100;
  *this = goal;
  if (left * (1 - share) < 5e-4) return;
  target = glm::mix(before.target, goal.target, share);
  distance = glm::mix(before.distance, goal.distance, share);
  yaw_deg = before.yaw_deg + share * turn;
  pitch_deg = glm::mix(before.pitch_deg, goal.pitch_deg, share);
}

}  // namespace pipefit
