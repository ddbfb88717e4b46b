#include "render/sight.hpp"

#include <algorithm>
#include <limits>

namespace pipefit {

Sight Sight::of_camera(const Camera& camera, double height, double tolerance_px) {
  const glm::dmat4 rows = glm::transpose(camera.view_projection({}));
  Sight sight;
  sight.planes_ = {rows[3] + rows[0], rows[3] - rows[0], rows[3] + rows[1], rows[3] - rows[1]};
  sight.eye_ = camera.eye();
  sight.forward_ = -camera.backward();
  sight.reach_ = camera.haze_distance();
  sight.tolerance_ = tolerance_px * camera.pixel_size(height);
  return sight;
}

Sight Sight::of_region(const Bounds& region, const Camera& camera, double height) {
  Sight sight;
  sight.planes_ = {{{1, 0, 0, -region.low.x},
                    {-1, 0, 0, region.high.x},
                    {0, 0, 1, -region.low.z},
                    {0, 0, -1, region.high.z}}};
  sight.eye_ = camera.target;
  sight.reach_ = std::numeric_limits<double>::infinity();
  sight.least_depth_ = 2 * camera.distance;
  sight.tolerance_ = camera.pixel_size(height);
  return sight;
}

bool Sight::sees(const Bounds& box) const {
  return box.distance_to(eye_) < reach_ &&
         std::ranges::all_of(
             planes_,
             [&](const glm::dvec4& plane) {
               return glm::dot(plane, glm::dvec4(box.centre(), 1)) +
                          glm::dot(glm::abs(glm::dvec3(plane)), box.size()) / 2 >=
                      0;
             });
}

double Sight::tolerance_in(const Bounds& box) const {
  // A box may reach behind the eye, but what is in the picture lies within 50° of straight ahead.
  const double depth =
      std::max({glm::dot(box.centre() - eye_, forward_) - glm::dot(glm::abs(forward_), box.size()) / 2,
                0.64 * box.distance_to(eye_), least_depth_});
  return tolerance_at(depth);
}

}  // namespace pipefit
