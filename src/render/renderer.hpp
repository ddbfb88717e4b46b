#pragma once

#include <optional>
#include <span>

#include "render/canvas.hpp"
#include "render/shader.hpp"
#include "render/stage.hpp"
#include "render/tube_mesh.hpp"

namespace pipefit {

/// The 3-D picture: ground, shadows, tubes. It is kept, and drawn again only when something changes.
class Renderer {
 public:
  /// `hurried` lets software OpenGL leave edges rough; a later call without it smooths them.
  void draw(const Stage& stage, std::span<const TubeMesh* const> meshes, glm::ivec2 size, bool hurried);
  /// Needs a draw() first.
  const Canvas& picture() const { return *resolved_; }
  bool is_rough() const { return rough_; }

 private:
  void draw_ground(const Stage& stage) const;
  void draw_shadows(const Stage& stage) const;
  void draw_tubes(const Stage& stage, std::span<const TubeMesh* const> meshes) const;

  gl::Shader ground_{"ground"};
  gl::Shader shadow_{"shadow"};
  gl::Shader tube_{"tube"};
  gl::VertexArray no_vertices_;
  std::optional<Canvas> sampled_;
  std::optional<Canvas> resolved_;
  std::optional<Stage> drawn_;
  bool rough_ = false;
};

}  // namespace pipefit
