#include "render/shadow_maps.hpp"

#include <glm/gtc/matrix_transform.hpp>

namespace pipefit {
namespace {

constexpr double sky_blur = 0.8;  ///< In radii: about as far as a pipe darkens what is beside it.

/// The ground that the maps cover: all that can be in shadow, as far as `reach` from the camera's target.
Bounds region_of(const Stage& stage, double reach) {
  const glm::dvec3 centre = glm::round(stage.camera.target / (reach / 8)) * (reach / 8);
  const double height = std::max(stage.bounds.high.y - stage.ground_y, 1.0);
  // The shaders fade the outer twelfth of a map away.
  const Bounds shaded = stage.bounds.grown(0.7 * height + 3 + 0.1 * stage.bounds.size());
  Bounds region{glm::clamp(centre - reach, shaded.low, shaded.high - 1.0),
                glm::clamp(centre + reach, shaded.low + 1.0, shaded.high)};
  region.low.y = stage.ground_y - 0.5;
  region.high.y = stage.ground_y + height;
  return region;
}

}  // namespace

ShadowMaps::ShadowMaps(int side)
    : sun_(glm::ivec2(side), {GL_DEPTH_COMPONENT24}),
      sky_(glm::ivec2(side / 4), {GL_RG16F, true}),
      half_blurred_(sky_.size(), {GL_RG16F}) {}

glm::dvec3 ShadowMaps::sky_size() const {
  return glm::max(drawn_->region.size(), glm::dvec3(1, 0, 1) * (0.4 * sky_blur * sky_.size().x));
}

/// Slides a point along the light to the ground. Its depth is how far it is below the region's top.
glm::mat4 ShadowMaps::to_map(const Stage& stage, const Canvas& map) const {
  const Bounds& region = drawn_->region;
  const glm::dvec3 size = &map == &sun_ ? region.size() : sky_size();
  const glm::dvec3 light = &map == &sun_ ? sun_direction : glm::dvec3(0, 1, 0);
  const glm::dmat4 slide(1 / size.x, 0, 0, 0, -light.x / light.y / size.x, -light.z / light.y / size.z,
                         -1 / size.y, 0, 0, 1 / size.z, 0, 0, 0, 0, 1, 1);
  return glm::translate(slide, stage.anchor - (region.centre() - size / 2.0));
}

void ShadowMaps::update(const Stage& stage, const Scenery& scenery, int height, bool hurried) {
  const double reach = std::pow(1.3, std::ceil(std::log(4 * stage.camera.distance + 24) / std::log(1.3)));
  const Drawn wanted{region_of(stage, reach), reach, stage.place_revision,
                     hurried && drawn_ ? drawn_->mesh_revision : stage.mesh_revision};
  if (drawn_ == wanted) return;
  drawn_ = wanted;
  const std::vector<Batch> batches = scenery(Sight::of_region(wanted.region, stage.camera, height));
  caster_.use();
  for (const GLenum state : {GL_DEPTH_TEST, GL_DEPTH_CLAMP, GL_CULL_FACE}) glEnable(state);
  // The sun's map has the undersides, so that no lit surface lies in it and shades itself. A map is seen from
  // below, so those are its front faces.
  for (const Canvas* map : {&sun_, &sky_}) {
    map->bind();
    clear(0);
    glClear(GL_DEPTH_BUFFER_BIT);
    glCullFace(map == &sun_ ? GL_BACK : GL_FRONT);
    caster_.set("to_map", to_map(stage, *map));
    for (const auto& [mesh, runs] : batches) mesh->draw(runs);
  }
  glCullFace(GL_BACK);
  for (const GLenum state : {GL_DEPTH_TEST, GL_DEPTH_CLAMP, GL_CULL_FACE}) glDisable(state);
  blur_sky();
}

void ShadowMaps::blur_sky() const {
  const glm::dvec3 size = sky_size();
  // Over at least a texel or two, or rows of distant pipes would beat against the map's.
  const glm::vec2 sigma = glm::max(sky_blur / glm::dvec2(size.x, size.z), 1.6 / sky_.size().x);
  blur_.use();
  glBindVertexArray(no_vertices_.name());
  for (const int axis : {0, 1}) {
    (axis == 0 ? half_blurred_ : sky_).bind();
    (axis == 0 ? sky_ : half_blurred_).bind_texture(0);
    blur_.set("sigma", sigma * glm::vec2(1 - axis, axis));
    glDrawArrays(GL_TRIANGLES, 0, 3);
  }
}

void ShadowMaps::lend_to(const gl::Shader& shader, const Stage& stage) const {
  const Bounds& region = drawn_->region;
  sun_.bind_texture(0);
  sky_.bind_texture(1);
  shader.set("sun_map", 0);
  shader.set("sky_map", 1);
  shader.set("sun", glm::vec3(sun_direction));
  shader.set("to_sun_map", to_map(stage, sun_));
  shader.set("to_sky_map", to_map(stage, sky_));
  shader.set("texel", glm::vec2(region.size().x, region.size().z) / glm::vec2(sun_.size()));
  shader.set("heights", glm::vec2(region.high.y - stage.anchor.y, region.low.y - stage.anchor.y));
}

}  // namespace pipefit
