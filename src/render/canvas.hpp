#pragma once

#include <cstdint>
#include <glm/glm.hpp>
#include <vector>

#include "render/gl_handle.hpp"
#include "render/palette.hpp"

namespace pipefit {

struct Picture {
  glm::ivec2 size{};
  std::vector<std::uint8_t> rgba;  ///< Opaque, top row first.
};

/// A framebuffer off the screen, with depth.
class Canvas {
 public:
  /// 0 samples for none; more than the driver allows are cut back.
  Canvas(glm::ivec2 size, int samples);

  glm::ivec2 size() const { return size_; }
  void bind() const;
  /// Into another canvas of the same size, averaging samples.
  void resolve_into(const Canvas& other) const;
  /// `corner` is where the bottom left goes.
  void copy_to_window(glm::ivec2 corner) const;

 private:
  void copy(GLuint target, glm::ivec2 corner) const;

  glm::ivec2 size_;
  gl::Framebuffer framebuffer_;
  gl::Renderbuffer colour_;
  gl::Renderbuffer depth_;
};

void bind_window(glm::ivec2 size);
// These act on what is bound.
void clear(Rgba colour);
Picture read_picture(glm::ivec2 size);

}  // namespace pipefit
