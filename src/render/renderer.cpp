#include "render/renderer.hpp"

#include <algorithm>
#include <glm/gtc/packing.hpp>

#include "render/gl_context.hpp"

namespace pipefit {
namespace {

constexpr glm::vec3 haze(0.125F, 0.145F, 0.18F);

/// How far from the eye things have all but faded away.
float haze_distance(const Camera& camera) {
  return static_cast<float>(5 * camera.distance + 110);
}

void set_view(const gl::Shader& shader, const Stage& stage) {
  shader.use();
  shader.set("view_projection", glm::mat4(stage.camera.view_projection(stage.anchor)));
  shader.set("eye", glm::vec3(stage.camera.eye() - stage.anchor));
  shader.set("haze", glm::vec4(haze, 1 / haze_distance(stage.camera)));
}

}  // namespace

void Renderer::draw(const Stage& stage, std::span<const TubeMesh* const> meshes, glm::ivec2 size,
                    bool hurried) {
  if (!resolved_ || resolved_->size() != size) {
    sampled_.emplace(size, 4);
    resolved_.emplace(size, 0);
    drawn_.reset();
  }
  if (drawn_ == stage && (hurried || !rough_)) return;
  drawn_ = stage;
  rough_ = hurried && gl::is_software();
  (rough_ ? resolved_ : sampled_)->bind();
  glDisable(GL_SCISSOR_TEST);
  glClear(GL_DEPTH_BUFFER_BIT);
  glBindVertexArray(no_vertices_.name());
  draw_ground(stage);
  if (stage.camera.eye().y > stage.ground_y) draw_shadows(stage);
  draw_tubes(stage, meshes);
  if (!rough_) sampled_->resolve_into(*resolved_);
}

void Renderer::draw_ground(const Stage& stage) const {
  // Grid squares are a power of 4 wide, so that some are always in view and zooming only adds lines.
  const Camera& camera = stage.camera;
  const double pitch = std::pow(4, std::floor(std::log(std::max(camera.distance, 8.0) / 2) / std::log(4)));
  const glm::dvec3 corner(std::round(camera.target.x / pitch) * pitch, stage.ground_y,
                          std::round(camera.target.z / pitch) * pitch);
  ground_.use();
  ground_.set("from_screen", glm::mat4(glm::inverse(camera.view_projection(corner))));
  ground_.set("pitch", static_cast<float>(pitch));
  ground_.set("haze", glm::vec4(haze, 1 / haze_distance(camera)));
  glDisable(GL_BLEND);
  glDrawArrays(GL_TRIANGLES, 0, 3);
}

void Renderer::draw_shadows(const Stage& stage) const {
  set_view(shadow_, stage);
  glEnable(GL_BLEND);
  glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
  const double reach = 2.0 * haze_distance(stage.camera);
  for (const Shadow& shadow : stage.shadows) {
    const glm::dvec2 ends = glm::clamp(glm::dvec2(shadow.from_x, shadow.to_x), stage.camera.target.x - reach,
                                       stage.camera.target.x + reach);
    shadow_.set("footprint",
                glm::vec4(ends - stage.anchor.x, stage.ground_y - stage.anchor.y, shadow.z - stage.anchor.z));
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
  }
  glDisable(GL_BLEND);
}

void Renderer::draw_tubes(const Stage& stage, std::span<const TubeMesh* const> meshes) const {
  set_view(tube_, stage);
  tube_.set("cut", glm::vec4(stage.cutaway.centre - stage.anchor, stage.cutaway.reach));
  tube_.set("cut_normal", glm::vec3(stage.cutaway.normal));
  tube_.set("seams", stage.shows_seams ? 1.0F : 0.0F);
  tube_.set("sector", stage.sector_deg ? static_cast<float>(*stage.sector_deg / 360) : -1.0F);
  tube_.set("fixed_colour", glm::vec3(glm::unpackUnorm4x8(colours::fixed_end)));
  tube_.set("loose_colour", glm::vec3(glm::unpackUnorm4x8(colours::loose_end)));
  glEnable(GL_DEPTH_TEST);
  if (stage.cutaway.reach == 0) glEnable(GL_CULL_FACE);
  for (const TubeMesh* mesh : meshes) mesh->draw();
  glDisable(GL_CULL_FACE);
  glDisable(GL_DEPTH_TEST);
}

}  // namespace pipefit
