#include "render/renderer.hpp"

#include <glm/gtc/matrix_transform.hpp>

#include <utility>

#include "render/gl_context.hpp"

namespace pipefit {
namespace {

constexpr glm::vec3 haze(0.125F, 0.145F, 0.18F);
/// These bound the outline of the lot's most misshapen end; a usual one is about three times as true.
constexpr double still_tolerance_px = 1, moving_tolerance_px = 2, plain_tolerance_px = 4;
constexpr std::size_t most_footprints = 400;

/// Those after the two of the shadow maps.
enum TextureUnit { palette_unit = 2, glyphs_unit, texts_unit };

/// The R2 sequence (Roberts, 2018): points of a pixel that spread evenly, however many are taken.
glm::dvec2 shift_of_pass(int pass) {
  return glm::fract(0.5 + static_cast<double>(pass) * glm::dvec2(0.7548777, 0.5698403)) - 0.5;
}

}  // namespace

Renderer::Renderer() : is_software_(gl::is_software()), shadows_(2048) {
  set_stencils({std::vector<std::uint8_t>(std::size_t{Stencils::across} * Stencils::cell.x),
                std::vector<std::uint16_t>(std::size_t{Stencils::across} * Stencils::lines *
                                           (Stencils::most_letters + 1))});
}

void Renderer::set_stencils(const Stencils& stencils) {
  const int glyphs_wide = Stencils::across * Stencils::cell.x;
  const int texts_wide = Stencils::across * Stencils::lines * (Stencils::most_letters + 1);
  bind_texture(0, glyphs_, GL_LINEAR);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_R8, glyphs_wide, static_cast<int>(stencils.glyphs.size()) / glyphs_wide,
               0, GL_RED, GL_UNSIGNED_BYTE, stencils.glyphs.data());
  bind_texture(0, texts_, GL_NEAREST);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_R16UI, texts_wide, static_cast<int>(stencils.texts.size()) / texts_wide,
               0, GL_RED_INTEGER, GL_UNSIGNED_SHORT, stencils.texts.data());
  drawn_.reset();
}

/// Software OpenGL takes a good part of a second over each, so it makes more than one only where rows of
/// pipes are fine enough to beat against the pixels.
int Renderer::wanted_passes() const {
  if (!is_software_) return 8;
  return 2 * drawn_->camera.half_height() > 0.4 * resolved_->size().y ? 3 : 1;
}

Sight Renderer::sight(const Camera& camera) const {
  return Sight::of_camera(camera, resolved_ ? resolved_->size().y : 720,
                          !is_hurried_   ? still_tolerance_px
                          : is_software_ ? plain_tolerance_px
                                         : moving_tolerance_px);
}

void Renderer::draw(const Stage& stage, const Scenery& scenery, glm::ivec2 size, bool hurried) {
  if (!resolved_ || resolved_->size() != size) {
    for (std::optional<Canvas>* canvas : {&sampled_, &resolved_, &mean_}) canvas->reset();
    drawn_.reset();
    resolved_.emplace(size, Canvas::Format{.has_depth = true});
  }
  if (drawn_ == stage && (hurried || !is_rough())) return;
  if (std::exchange(is_hurried_, hurried) || drawn_ != stage) passes_ = 0;
  drawn_ = stage;
  glDisable(GL_SCISSOR_TEST);
  glDisable(GL_BLEND);
  bind_texture(0, palette_, GL_NEAREST);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 256, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE,
               stage.palette->entries.data());
  if (hurried && is_software_)
    draw_plain(scenery);
  else
    draw_lit(scenery);
}

void Renderer::draw_plain(const Scenery& scenery) {
  const std::vector<Batch> batches = scenery(sight(drawn_->camera));
  resolved_->bind();
  draw_scene(plain_, plain_ground_, batches);
  if (drawn_->footprints && drawn_->footprints->size() <= most_footprints) draw_footprints();
}

void Renderer::draw_lit(const Scenery& scenery) {
  const glm::ivec2 size = resolved_->size();
  if (!sampled_) sampled_.emplace(size, Canvas::Format{.has_depth = true, .samples = 4});
  if (passes_ > 0 && !mean_) mean_.emplace(size, Canvas::Format{GL_RGBA16F});
  if (passes_ == 1) resolved_->copy_into(*mean_);
  shadows_.update(*drawn_, scenery, size.y, is_hurried_);
  const std::vector<Batch> batches = scenery(sight(drawn_->camera));
  for (const gl::Shader* shader : {&steel_, &ground_}) {
    shader->use();
    shadows_.lend_to(*shader, *drawn_);
    shader->set("spin", 0.9F * static_cast<float>(passes_));
  }
  sampled_->bind();
  draw_scene(steel_, ground_, batches);
  sampled_->copy_into(*resolved_);
  if (++passes_ > 1) average_in();
}

void Renderer::average_in() {
  mean_->bind();
  resolved_->bind_texture(0);
  copy_.use();
  glEnable(GL_BLEND);
  glBlendColor(0, 0, 0, 1.0F / static_cast<float>(passes_));
  glBlendFunc(GL_CONSTANT_ALPHA, GL_ONE_MINUS_CONSTANT_ALPHA);
  glDrawArrays(GL_TRIANGLES, 0, 3);
  glDisable(GL_BLEND);
  mean_->copy_into(*resolved_);
}

void Renderer::set_view(const gl::Shader& shader) const {
  const Stage& stage = *drawn_;
  const glm::dvec2 shift = 1.6 * shift_of_pass(passes_) / glm::dvec2(resolved_->size());
  const glm::dmat4 to_screen =
      glm::translate(glm::dmat4(1), {shift, 0}) * stage.camera.view_projection(stage.anchor);
  shader.use();
  shader.set("view_projection", glm::mat4(to_screen));
  shader.set("eye", glm::vec3(stage.camera.eye() - stage.anchor));
  shader.set("haze", glm::vec4(haze, 1 / stage.camera.haze_distance()));
  shader.set("opacity", stage.is_transparent ? 0.0F : 1.0F);
}

void Renderer::draw_scene(const gl::Shader& steel, const gl::Shader& ground,
                          const std::vector<Batch>& batches) const {
  const Stage& stage = *drawn_;
  glClear(GL_DEPTH_BUFFER_BIT);
  glEnable(GL_DEPTH_TEST);
  glEnable(GL_CULL_FACE);
  set_view(steel);
  bind_texture(palette_unit, palette_, GL_NEAREST);
  bind_texture(glyphs_unit, glyphs_, GL_LINEAR);
  bind_texture(texts_unit, texts_, GL_NEAREST);
  steel.set("palette", palette_unit);
  steel.set("glyphs", glyphs_unit);
  steel.set("stencils", texts_unit);
  steel.set("pixel_size", glm::vec2(stage.camera.pixel_size(resolved_->size().y)));
  steel.set("lamp", glm::vec2(0.7 - 0.62 * glm::smoothstep(12.0, 30.0, stage.camera.distance),
                              1.5 * stage.camera.distance));
  steel.set("right", glm::vec3(stage.camera.right()));
  steel.set("wholeness", static_cast<float>(stage.wholeness));
  steel.set("tilt", static_cast<float>(stage.tilt_deg / 360));
  steel.set("sector", stage.sector_deg ? static_cast<float>(*stage.sector_deg / 360) : -1.0F);
  for (const auto& [mesh, runs] : batches) mesh->draw(runs);
  glDisable(GL_CULL_FACE);

  // The ground comes last, so that none of it is shaded only to be covered. Lines of sight start from the
  // eye, since floats would blur them far from the anchor.
  set_view(ground);
  ground.set("from_screen", glm::mat4(glm::inverse(stage.camera.view_projection(stage.camera.eye()))));
  ground.set("ground", static_cast<float>(stage.ground_y - stage.anchor.y));
  glBindVertexArray(no_vertices_.name());
  glDepthFunc(GL_LEQUAL);
  glDrawArrays(GL_TRIANGLES, 0, 3);
  glDepthFunc(GL_LESS);
  glDisable(GL_DEPTH_TEST);
  glUseProgram(0);  // Some drivers check the textures of the program in use even when they only clear.
}

void Renderer::draw_footprints() const {
  const Stage& stage = *drawn_;
  if (stage.camera.eye().y < stage.ground_y) return;
  set_view(footprint_);
  glEnable(GL_DEPTH_TEST);
  glDepthMask(GL_FALSE);
  glEnable(GL_BLEND);
  glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
  const double reach = stage.camera.haze_distance(), x = stage.camera.target.x;
  const glm::dvec3 origin =
      stage.anchor - 0.6 * stage.ground_y / sun_direction.y * sun_direction * glm::dvec3(1, 0, 1);
  for (const Bounds& row : *stage.footprints) {
    const glm::dvec2 ends = glm::clamp(glm::dvec2(row.low.x, row.high.x), x - reach, x + reach);
    footprint_.set("footprint",
                   glm::vec4(ends - origin.x, stage.ground_y - origin.y, row.centre().z - origin.z));
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
  }
  glDisable(GL_BLEND);
  glDepthMask(GL_TRUE);
  glDisable(GL_DEPTH_TEST);
}

}  // namespace pipefit
