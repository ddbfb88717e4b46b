#pragma once

#include <optional>

#include "render/canvas.hpp"
#include "render/shader.hpp"
#include "render/stage.hpp"

namespace pipefit {

/// Towards the sun.
inline constexpr glm::dvec3 sun_direction{-0.48, 0.84, 0.253};

/// What stands between the ground round the camera's target and the sun, and the sky. The maps do not depend
/// on the camera's direction, so orbiting keeps them.
class ShadowMaps {
 public:
  /// The sun's map is so many texels each way.
  explicit ShadowMaps(int side);

  /// Draws them again if need be, for a picture so many pixels high. If it is `hurried`, they are kept while
  /// pipes only roll.
  void update(const Stage& stage, const Scenery& scenery, int height, bool hurried);
  /// Sets the uniforms of shaders/light.frag, and binds texture units 0 and 1.
  void lend_to(const gl::Shader& shader, const Stage& stage) const;

 private:
  struct Drawn {
    Bounds region;
    double reach = 0;
    std::uint64_t place_revision = 0;
    std::uint64_t mesh_revision = 0;

    bool operator==(const Drawn&) const = default;
  };

  /// A finer sky map would fall between the taps of its blur, so it may cover more than the region.
  glm::dvec3 sky_size() const;
  glm::mat4 to_map(const Stage& stage, const Canvas& map) const;
  void blur_sky() const;

  gl::Shader caster_{"caster.vert", "caster.frag"};
  gl::Shader blur_{"screen.vert", "blur.frag"};
  gl::VertexArray no_vertices_;
  Canvas sun_;
  Canvas sky_;
  Canvas half_blurred_;
  std::optional<Drawn> drawn_;
};

}  // namespace pipefit
