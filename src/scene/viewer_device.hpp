#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "opencl/device.hpp"

namespace pipefit {

enum class Interop { automatic, shared, copy };

inline constexpr std::array<std::string_view, 3> interop_names{"auto", "shared", "copy"};

struct ViewerDevice {
  std::unique_ptr<opencl::Device> device;
  bool shared = false;
  std::string reason;  ///< Why it shares, or why not.
};

/// Whether OpenGL reads back what a kernel wrote to a buffer and a texture, on that path.
bool passes_self_test(opencl::Device& device, bool shared);

/// The OpenCL device for the current OpenGL context. Of those of the fastest kind, it is one that has proved
/// it can share, or else the first, on the copy path. Throws if there is no device, or if Interop::shared
/// cannot be had.
ViewerDevice open_viewer_device(std::optional<std::size_t> index, Interop interop);

}  // namespace pipefit
