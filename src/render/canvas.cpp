#include "render/canvas.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <glm/gtc/packing.hpp>

#include "core/errors.hpp"
#include "render/gl_context.hpp"

namespace pipefit {

Canvas::Canvas(glm::ivec2 size, const Format& format) : size_(size) {
  if (std::max(size.x, size.y) > longest_side())
    throw MachineError(
        fmt::format("the graphics driver draws no picture over {} pixels wide or high, and {}x{} was "
                    "asked for: choose a smaller size",
                    longest_side(), size.x, size.y));
  GLint most_samples = 0;
  glGetIntegerv(GL_MAX_SAMPLES, &most_samples);
  bind();
  const auto attach = [&](const gl::Renderbuffer& buffer, GLenum texels, GLenum attachment) {
    glBindRenderbuffer(GL_RENDERBUFFER, buffer.name());
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, std::min(format.samples, most_samples), texels, size.x,
                                     size.y);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer.name());
  };
  const bool is_depth = format.texels == GL_DEPTH_COMPONENT24;
  if (format.has_depth) attach(depth_, GL_DEPTH_COMPONENT24, GL_DEPTH_ATTACHMENT);
  if (format.samples > 0) {
    attach(samples_, format.texels, GL_COLOR_ATTACHMENT0);
  } else {
    pipefit::bind_texture(0, texture_, GL_LINEAR);
    glTexImage2D(GL_TEXTURE_2D, 0, static_cast<GLint>(format.texels), size.x, size.y, 0,
                 is_depth ? GL_DEPTH_COMPONENT : GL_RGBA, GL_FLOAT, nullptr);
    glFramebufferTexture(GL_FRAMEBUFFER, is_depth ? GL_DEPTH_ATTACHMENT : GL_COLOR_ATTACHMENT0,
                         texture_.name(), 0);
  }
  if (is_depth) {
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glDrawBuffer(GL_NONE);
    glReadBuffer(GL_NONE);
  }
  if (gl::ran_out_of_memory() || glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE)
    throw MachineError(fmt::format(
        "the graphics driver has no room for a picture of {}x{}: choose a smaller size", size.x, size.y));
}

int Canvas::longest_side() {
  glm::ivec4 limits{};
  glGetIntegerv(GL_MAX_VIEWPORT_DIMS, &limits.x);
  glGetIntegerv(GL_MAX_RENDERBUFFER_SIZE, &limits.z);
  glGetIntegerv(GL_MAX_TEXTURE_SIZE, &limits.w);
  return std::min({limits.x, limits.y, limits.z, limits.w});
}

void Canvas::bind_texture(int unit) const {
  pipefit::bind_texture(unit, texture_, GL_LINEAR);
}

void Canvas::bind() const {
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.name());
  glViewport(0, 0, size_.x, size_.y);
}

void Canvas::copy_into(const Canvas& other, glm::ivec2 corner) const {
  copy(other.framebuffer_.name(), corner);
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

Picture Canvas::read(bool transparent) const {
  const std::ptrdiff_t row = std::ptrdiff_t{4} * size_.x;
  Picture picture{size_, std::vector<std::uint8_t>(row * size_.y)};
  bind();
  glReadPixels(0, 0, size_.x, size_.y, GL_RGBA, GL_UNSIGNED_BYTE, picture.rgba.data());
  const auto top = picture.rgba.begin();
  for (std::ptrdiff_t y = 0; y < size_.y / 2; ++y)
    std::swap_ranges(top + y * row, top + (y + 1) * row, top + (size_.y - 1 - y) * row);
  // A canvas holds each colour times its alpha, and a picture the colour itself.
  for (auto pixel = top; pixel != picture.rgba.end(); pixel += 4) {
    if (!transparent) pixel[3] = 255;
    for (int channel = 0; channel < 3 && pixel[3] % 255 != 0; ++channel)
      pixel[channel] = static_cast<std::uint8_t>(std::min(pixel[channel] * 255 / pixel[3], 255));
  }
  return picture;
}

PanelImage::PanelImage(std::string_view pixels, int width)
    : size_(width, static_cast<int>(pixels.size() / 4) / width) {
  bind_texture(0, texture_, GL_LINEAR);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGB8, size_.x, size_.y, 0, GL_BGRA, GL_UNSIGNED_BYTE, pixels.data());
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, 2);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
  glTexParameterf(GL_TEXTURE_2D, GL_TEXTURE_LOD_BIAS, -0.5F);  // Small print stays sharp.
  glGenerateMipmap(GL_TEXTURE_2D);
}

void bind_window(glm::ivec2 size) {
  glBindFramebuffer(GL_FRAMEBUFFER, 0);
  glViewport(0, 0, size.x, size.y);
}

void clear(Rgba colour) {
  const glm::vec4 channels = glm::unpackUnorm4x8(colour);
  glClearColor(channels.r, channels.g, channels.b, channels.a);
  glClear(GL_COLOR_BUFFER_BIT);
}

void bind_texture(int unit, const gl::Texture& texture, GLint filter) {
  glActiveTexture(GL_TEXTURE0 + unit);
  glBindTexture(GL_TEXTURE_2D, texture.name());
  for (const GLenum name : {GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER})
    glTexParameteri(GL_TEXTURE_2D, name, filter);
  for (const GLenum name : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T})
    glTexParameteri(GL_TEXTURE_2D, name, GL_CLAMP_TO_EDGE);
  glActiveTexture(GL_TEXTURE0);
}

}  // namespace pipefit
