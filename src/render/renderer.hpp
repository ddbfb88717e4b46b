#pragma once

#include <optional>

#include "render/shadow_maps.hpp"
#include "render/stencils.hpp"

namespace pipefit {

/// The 3-D picture. It is kept, and drawn again only when something changes. Once nothing does, a few more
/// passes, each shifted by part of a pixel, are averaged into it.
class Renderer {
 public:
  Renderer();

  void set_stencils(const Stencils& stencils);
  /// Draws one pass, unless the picture is finished. If it is `hurried`, it is not refined, and software
  /// OpenGL draws it plain. Throws MachineError if the driver cannot give that size.
  void draw(const Stage& stage, const Scenery& scenery, glm::ivec2 size, bool hurried);
  /// What the last pass saw. Before any, the camera's at a usual size.
  Sight sight(const Camera& camera) const;
  /// Needs a draw() first.
  const Canvas& picture() const { return *resolved_; }
  /// Another draw() would improve it.
  bool is_rough() const { return drawn_ && (is_hurried_ || passes_ < wanted_passes()); }

 private:
  int wanted_passes() const;
  void draw_plain(const Scenery& scenery);
  void draw_lit(const Scenery& scenery);
  void draw_scene(const gl::Shader& steel, const gl::Shader& ground, const std::vector<Batch>& batches) const;
  void draw_footprints() const;
  void set_view(const gl::Shader& shader) const;
  void average_in();

  bool is_software_;
  gl::Shader steel_{"steel.vert", "steel.frag", "markings.frag", "light.frag"};
  gl::Shader ground_{"screen.vert", "ground.frag", "light.frag"};
  gl::Shader plain_{"steel.vert", "plain.frag", "markings.frag"};
  gl::Shader plain_ground_{"screen.vert", "plain_ground.frag"};
  gl::Shader footprint_{"footprint.vert", "footprint.frag"};
  gl::Shader copy_{"screen.vert", "copy.frag"};
  gl::VertexArray no_vertices_;
  gl::Texture palette_, glyphs_, texts_;
  ShadowMaps shadows_;
  std::optional<Canvas> sampled_, resolved_, mean_;
  std::optional<Stage> drawn_;
  bool is_hurried_ = false;
  int passes_ = 0;  ///< The lit ones that are in the picture.
};

}  // namespace pipefit
