#pragma once

// How what kernels write reaches OpenGL. On the shared path both use the same memory. On the copy path the
// same kernels write OpenCL's own, and the ranges that changed go through the host.

#include <glm/glm.hpp>
#include <vector>

#include "opencl/launch.hpp"
#include "render/gl_handle.hpp"

namespace pipefit {

/// One for the thread that draws.
struct Sharing {
  Sharing(opencl::Device& its_device, bool is_shared)
      : device(its_device), queue(device.picture_queue()), shared(is_shared) {}

  /// Lends shared objects to OpenCL. The first loan waits for OpenGL, and hand_back() for OpenCL, so a frame
  /// runs all its kernels between one pair.
  void lend(const std::vector<cl::Memory>& objects);
  /// Call it before OpenGL uses any of them.
  void hand_back() noexcept;

  opencl::Device& device;
  cl::CommandQueue queue;
  bool shared;
  std::uint64_t host_bytes = 0;  ///< Of vertices and texels, so far.

 private:
  std::vector<cl::Memory> lent_;
};

/// Runs a kernel with these objects lent to it.
void launch_with(Sharing& sharing, const std::vector<cl::Memory>& objects, cl::Kernel& kernel,
                 std::size_t items, const auto&... arguments) {
  sharing.lend(objects);
  opencl::launch_items(sharing.device, sharing.queue, kernel, items, arguments...);
}

class SharedBuffer {
 public:
  SharedBuffer(Sharing& sharing, std::size_t bytes);
  ~SharedBuffer() { sharing_.hand_back(); }

  GLuint name() const { return gl_.name(); }
  const cl::Buffer& memory() const { return cl_; }
  /// Call it once kernels have written these bytes.
  void publish(std::size_t first, std::size_t count);
  /// As OpenGL has it.
  std::vector<std::byte> read_back() const;

 private:
  Sharing& sharing_;
  std::size_t bytes_;
  gl::Buffer gl_;
  cl::Buffer cl_;  ///< After gl_, so that it is released first.
};

/// RGBA, 8 bits each.
class SharedTexture {
 public:
  SharedTexture(Sharing& sharing, glm::ivec2 size);
  ~SharedTexture() { sharing_.hand_back(); }

  GLuint name() const { return gl_.name(); }
  glm::ivec2 size() const { return size_; }
  const cl::Image& memory() const { return sharing_.shared ? static_cast<const cl::Image&>(view_) : own_; }
  void publish(int first_row, int rows);
  std::vector<std::uint32_t> read_back() const;

 private:
  Sharing& sharing_;
  glm::ivec2 size_;
  gl::Texture gl_;
  cl::ImageGL view_;
  cl::Image2D own_;
};

}  // namespace pipefit
