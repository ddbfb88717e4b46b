#include "render/canvas.hpp"

#include <algorithm>
#include <glm/gtc/packing.hpp>

namespace pipefit {

Canvas::Canvas(glm::ivec2 size, int samples) : size_(size) {
  GLint most_samples = 0;
  glGetIntegerv(GL_MAX_SAMPLES, &most_samples);
  bind();
  const auto attach = [&](const gl::Renderbuffer& buffer, GLenum format, GLenum attachment) {
    glBindRenderbuffer(GL_RENDERBUFFER, buffer.name());
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, std::min(samples, most_samples), format, size.x,
                                     size.y);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer.name());
  };
  attach(colour_, GL_RGBA8, GL_COLOR_ATTACHMENT0);
  attach(depth_, GL_DEPTH_COMPONENT24, GL_DEPTH_ATTACHMENT);
}

void Canvas::bind() const {
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.name());
  glViewport(0, 0, size_.x, size_.y);
}

void Canvas::resolve_into(const Canvas& other) const {
  copy(other.framebuffer_.name(), {0, 0});
}

void Canvas::copy_to_window(glm::ivec2 corner) const {
  copy(0, corner);
}

void Canvas::copy(GLuint target, glm::ivec2 corner) const {
  glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer_.name());
  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, target);
  glBlitFramebuffer(0, 0, size_.x, size_.y, corner.x, corner.y, corner.x + size_.x, corner.y + size_.y,
                    GL_COLOR_BUFFER_BIT, GL_NEAREST);
  glBindFramebuffer(GL_FRAMEBUFFER, target);
}

void bind_window(glm::ivec2 size) {
  glBindFramebuffer(GL_FRAMEBUFFER, 0);
  glViewport(0, 0, size.x, size.y);
}

void clear(Rgba colour) {
  const glm::vec4 channels = glm::unpackUnorm4x8(colour);
  glClearColor(channels.r, channels.g, channels.b, 1);
  glClear(GL_COLOR_BUFFER_BIT);
}

Picture read_picture(glm::ivec2 size) {
  const std::ptrdiff_t row = std::ptrdiff_t{4} * size.x;
  Picture picture{size, std::vector<std::uint8_t>(row * size.y)};
  glReadPixels(0, 0, size.x, size.y, GL_RGBA, GL_UNSIGNED_BYTE, picture.rgba.data());
  const auto top = picture.rgba.begin();
  for (std::ptrdiff_t y = 0; y < size.y / 2; ++y)
    std::swap_ranges(top + y * row, top + (y + 1) * row, top + (size.y - 1 - y) * row);
  for (std::size_t alpha = 3; alpha < picture.rgba.size(); alpha += 4) picture.rgba[alpha] = 255;
  return picture;
}

}  // namespace pipefit
