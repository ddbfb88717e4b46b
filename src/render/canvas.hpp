#pragma once

#include <cstdint>
#include <glm/glm.hpp>
#include <string_view>
#include <vector>

#include "render/gl_handle.hpp"
#include "render/palette.hpp"

namespace pipefit {

struct Picture {
  glm::ivec2 size{};
  std::vector<std::uint8_t> rgba;  ///< Top row first.
};

/// A framebuffer off the screen.
class Canvas {
 public:
  struct Format {
    GLenum texels = GL_RGBA8;  ///< GL_DEPTH_COMPONENT24 for a shadow map.
    bool has_depth = false;    ///< Beside its colours.
    int samples = 0;           ///< More than the driver allows are cut back.
  };

  /// Throws MachineError if the driver cannot give that size.
  Canvas(glm::ivec2 size, const Format& format);
  /// The greatest width or height that the driver allows.
  static int longest_side();

  glm::ivec2 size() const { return size_; }
  void bind() const;
  /// Lets shaders read it from this texture unit. It must have no samples.
  void bind_texture(int unit) const;
  /// Into another canvas, averaging samples. `corner` is where the bottom left goes.
  void copy_into(const Canvas& other, glm::ivec2 corner = {}) const;
  void copy_to_window(glm::ivec2 corner = {}) const;
  /// Unless it is `transparent`, the picture is made opaque.
  Picture read(bool transparent = false) const;

 private:
  void copy(GLuint target, glm::ivec2 corner) const;

  glm::ivec2 size_;
  gl::Framebuffer framebuffer_;
  gl::Texture texture_;
  gl::Renderbuffer samples_;
  gl::Renderbuffer depth_;
};

/// A picture for the panels, which may be drawn at any size.
class PanelImage {
 public:
  /// Four bytes a pixel, top row first: blue, green, red and none.
  PanelImage(std::string_view pixels, int width);

  glm::ivec2 size() const { return size_; }
  GLuint texture() const { return texture_.name(); }

 private:
  glm::ivec2 size_;
  gl::Texture texture_;
};

void bind_window(glm::ivec2 size);
/// Acts on what is bound.
void clear(Rgba colour);
/// Binds a texture of one level to a unit, with this filter and no repeats.
void bind_texture(int unit, const gl::Texture& texture, GLint filter);

}  // namespace pipefit
