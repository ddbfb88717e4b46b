#include "scene/viewer_device.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>

#include "core/errors.hpp"
#include "opencl/device_list.hpp"
#include "opencl/error.hpp"
#include "opencl/launch.hpp"
#include "platform/desktop.hpp"
#include "platform/process.hpp"
#include "render/gl_context.hpp"
#include "scene/sharing.hpp"

namespace pipefit {
namespace {

using Properties = std::array<cl_context_properties, 7>;

/// NVIDIA's data-centre drivers share without listing the extension. No other device may even be tried:
/// PoCL accepts the context, and then ends the process.
bool may_share(const cl::Device& device) {
  return opencl::has_extension(device, "cl_khr_gl_sharing") ||
         (device.getInfo<CL_DEVICE_VENDOR>().starts_with("NVIDIA") && gl::vendor().starts_with("NVIDIA"));
}

/// The bindings return a bare handle or a cl::Platform, by their version.
cl_platform_id platform_of(const cl::Device& device) {
  return cl::Platform(device.getInfo<CL_DEVICE_PLATFORM>())();
}

enum class Drawer { itself_or_unknown, maybe_another, another };

/// Laptops have two GPUs. A driver that knows of no device for the window may yet share, so it is tried.
Drawer drawer_of_window(const cl::Device& device, const Properties& properties) {
  using Ask = cl_int (*)(const cl_context_properties*, cl_uint, std::size_t, void*, std::size_t*);
  const auto ask = reinterpret_cast<Ask>(
      clGetExtensionFunctionAddressForPlatform(platform_of(device), "clGetGLContextInfoKHR"));
  if (ask == nullptr) return Drawer::itself_or_unknown;
  cl_device_id driver = nullptr;
  std::size_t bytes = 0;
  if (ask(properties.data(), CL_CURRENT_DEVICE_FOR_GL_CONTEXT_KHR, sizeof(cl_device_id),
          static_cast<void*>(&driver), &bytes) != CL_SUCCESS ||
      bytes == 0 || driver == nullptr)
    return Drawer::maybe_another;
  return driver == device() ? Drawer::itself_or_unknown : Drawer::another;
}

bool has_images(const cl::Device& device) {
  return device.getInfo<CL_DEVICE_IMAGE_SUPPORT>() != CL_FALSE;
}

/// Without a device if it cannot share.
ViewerDevice try_sharing(const cl::Device& handle) {
  if (!may_share(handle)) return {.reason = "the device has no cl_khr_gl_sharing"};
  const auto context = platform::current_gl_context();
  if (!context) return {.reason = "sharing needs an X11 (GLX) window"};
  Properties properties{CL_CONTEXT_PLATFORM, reinterpret_cast<cl_context_properties>(platform_of(handle))};
  std::ranges::copy(*context, properties.begin() + 2);
  const Drawer drawer = drawer_of_window(handle, properties);
  const std::string elsewhere = "another device draws the window: " + gl::renderer();
  if (drawer == Drawer::another) return {.reason = elsewhere};
  try {
    auto device = std::make_unique<opencl::Device>(handle, properties.data());
    if (passes_self_test(*device, true)) return {std::move(device), true, "self-test passed"};
    return {.reason = "the sharing self-test read back wrong values"};
  } catch (const std::exception& error) {
    return {.reason =
                drawer == Drawer::maybe_another ? elsewhere : "sharing failed: " + opencl::cause_of(error)};
  }
}

}  // namespace

bool passes_self_test(opencl::Device& device, bool shared) {
  constexpr cl_uint side = 16;
  std::vector<std::uint32_t> pattern(std::size_t{side} * side);
  for (std::uint32_t at = 0; at < pattern.size(); ++at) pattern[at] = (at + 1) * 2654435761U;

  Sharing sharing(device, shared);
  SharedBuffer buffer(sharing, pattern.size() * sizeof(std::uint32_t));
  SharedTexture texture(sharing, glm::ivec2(side));
  cl::Kernel kernel(device.program({"sharing_probe.cl"}), "write_pattern");
  launch_with(sharing, {buffer.memory(), texture.memory()}, kernel, pattern.size(), side, buffer.memory(),
              texture.memory());
  buffer.publish(0, pattern.size() * sizeof(std::uint32_t));
  texture.publish(0, side);
  return std::ranges::equal(buffer.read_back(), std::as_bytes(std::span(pattern))) &&
         texture.read_back() == pattern;
}

ViewerDevice open_viewer_device(std::optional<std::size_t> index, Interop interop) {
  if (opencl::list_devices().empty())
    throw opencl::Error("no OpenCL device was found, and the window needs one ('pipefit plan' does not)",
                        opencl::no_device_advice());
  const cl::Device asked = opencl::choose_device(index);
  std::vector<cl::Device> candidates = index ? std::vector{asked} : opencl::list_devices();
  std::erase_if(candidates, std::not_fn(has_images));
  if (candidates.empty())
    throw MachineError(
        fmt::format("{} cannot write images, which the viewer needs: try another --device, or {}",
                    opencl::name_of(asked), platform::opencl_driver_advice()));
  const cl::Device first = candidates.front();
  std::string reason = "asked for with --interop copy";
  if (interop != Interop::copy) {
    for (const cl::Device& candidate : candidates) {
      // Copying costs less than computing on a lesser kind of device.
      if (interop == Interop::automatic && (opencl::is_gpu(candidate) != opencl::is_gpu(first) ||
                                            opencl::is_integrated(candidate) != opencl::is_integrated(first)))
        break;
      ViewerDevice attempt = try_sharing(candidate);
      if (attempt.shared) return attempt;
      if (candidate == first) reason = attempt.reason;
    }
  }
  if (interop == Interop::shared)
    throw MachineError(fmt::format("{} cannot share with OpenGL: {}; use --interop auto or copy",
                                   opencl::name_of(first), reason));
  return {std::make_unique<opencl::Device>(first), false, reason};
}

}  // namespace pipefit
