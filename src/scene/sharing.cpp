#include "scene/sharing.hpp"

#include <algorithm>

namespace pipefit {

void Sharing::lend(const std::vector<cl::Memory>& objects) {
  if (!shared) return;
  if (lent_.empty()) glFinish();  // Some drivers list cl_khr_gl_event and do not honour it.
  for (const cl::Memory& object : objects) {
    if (std::ranges::any_of(lent_, [&](const cl::Memory& other) { return other() == object(); })) continue;
    const std::vector one{object};
    queue.enqueueAcquireGLObjects(&one);
    lent_.push_back(object);
  }
}

void Sharing::hand_back() noexcept {
  // The C calls, which cannot throw: a lost device will be reported by the next use of the queue.
  if (lent_.empty()) return;
  for (const cl::Memory& object : lent_)
    clEnqueueReleaseGLObjects(queue(), 1, &object(), 0, nullptr, nullptr);
  clFinish(queue());
  lent_.clear();
}

SharedBuffer::SharedBuffer(Sharing& sharing, std::size_t bytes)
    : sharing_(sharing), bytes_(std::max<std::size_t>(bytes, 4)) {
  glBindBuffer(GL_ARRAY_BUFFER, name());
  glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(bytes_), nullptr, GL_DYNAMIC_DRAW);
  if (sharing.shared) glFinish();
  cl_ = sharing.shared
            ? cl::Buffer(cl::BufferGL(sharing.device.context(), CL_MEM_READ_WRITE, name()).get(), true)
            : opencl::make_buffer<std::byte>(sharing.device, bytes_);
}

void SharedBuffer::publish(std::size_t first, std::size_t count) {
  if (sharing_.shared || count == 0) return;
  void* bytes = sharing_.queue.enqueueMapBuffer(cl_, CL_TRUE, CL_MAP_READ, first, count);
  glBindBuffer(GL_ARRAY_BUFFER, name());
  glBufferSubData(GL_ARRAY_BUFFER, static_cast<GLintptr>(first), static_cast<GLsizeiptr>(count), bytes);
  sharing_.queue.enqueueUnmapMemObject(cl_, bytes);
  sharing_.host_bytes += count;
}

std::vector<std::byte> SharedBuffer::read_back() const {
  sharing_.hand_back();
  std::vector<std::byte> bytes(bytes_);
  glBindBuffer(GL_ARRAY_BUFFER, name());
  glGetBufferSubData(GL_ARRAY_BUFFER, 0, static_cast<GLsizeiptr>(bytes_), bytes.data());
  return bytes;
}

SharedTexture::SharedTexture(Sharing& sharing, glm::ivec2 size) : sharing_(sharing), size_(size) {
  // Drivers share only a complete texture: one level, with its filters set.
  glBindTexture(GL_TEXTURE_2D, name());
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, 0);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, size.x, size.y, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
  const cl::Context& context = sharing.device.context();
  if (sharing.shared) {
    glFinish();
    view_ = cl::ImageGL(context, CL_MEM_WRITE_ONLY, GL_TEXTURE_2D, 0, name());
  } else {
    own_ = cl::Image2D(context, CL_MEM_WRITE_ONLY, {CL_RGBA, CL_UNORM_INT8}, size.x, size.y);
  }
}

void SharedTexture::publish(int first_row, int rows) {
  if (sharing_.shared) return;
  const std::array<std::size_t, 3> region{static_cast<std::size_t>(size_.x), static_cast<std::size_t>(rows),
                                          1};
  std::vector<std::uint32_t> texels(region[0] * region[1]);
  sharing_.queue.enqueueReadImage(own_, CL_TRUE, {0, static_cast<std::size_t>(first_row), 0}, region, 0, 0,
                                  texels.data());
  glBindTexture(GL_TEXTURE_2D, name());
  glTexSubImage2D(GL_TEXTURE_2D, 0, 0, first_row, size_.x, rows, GL_RGBA, GL_UNSIGNED_BYTE, texels.data());
  sharing_.host_bytes += texels.size() * sizeof(std::uint32_t);
}

std::vector<std::uint32_t> SharedTexture::read_back() const {
  sharing_.hand_back();
  std::vector<std::uint32_t> texels(static_cast<std::size_t>(size_.x) * size_.y);
  glBindTexture(GL_TEXTURE_2D, name());
  glGetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, GL_UNSIGNED_BYTE, texels.data());
  return texels;
}

}  // namespace pipefit
