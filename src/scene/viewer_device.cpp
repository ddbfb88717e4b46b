#include "scene/viewer_device.hpp"

#include <dlfcn.h>
#include <fmt/format.h>

#include <cstring>

#include "core/errors.hpp"
#include "opencl/device_list.hpp"
#include "opencl/error.hpp"
#include "opencl/launch.hpp"
#include "render/gl_context.hpp"
#include "scene/sharing.hpp"

namespace pipefit {
namespace {

using Properties = std::array<cl_context_properties, 7>;

/// Mesa's and Intel's drivers look for GLX among the global symbols, where GLFW does not put it.
cl_context_properties ask_glx(const char* function) {
  void* library = dlopen("libGLX.so.0", RTLD_LAZY | RTLD_GLOBAL);
  const auto ask = library != nullptr ? reinterpret_cast<void* (*)()>(dlsym(library, function)) : nullptr;
  return ask != nullptr ? reinterpret_cast<cl_context_properties>(ask()) : 0;
}

/// NVIDIA's data-centre drivers share without listing the extension. No other device may even be tried:
/// PoCL accepts the context, and then ends the process.
bool may_share(const cl::Device& device) {
  return opencl::has_extension(device, "cl_khr_gl_sharing") ||
         (device.getInfo<CL_DEVICE_VENDOR>().starts_with("NVIDIA") && gl::vendor().starts_with("NVIDIA"));
}

/// Laptops have two GPUs. A driver that does not answer gets the benefit of the doubt.
bool another_drives_gl(const cl::Device& device, const Properties& properties) {
  using Ask = cl_int (*)(const cl_context_properties*, cl_uint, std::size_t, void*, std::size_t*);
  const auto ask = reinterpret_cast<Ask>(clGetExtensionFunctionAddressForPlatform(
      device.getInfo<CL_DEVICE_PLATFORM>(), "clGetGLContextInfoKHR"));
  cl_device_id driver = nullptr;
  if (ask != nullptr)
    ask(properties.data(), CL_CURRENT_DEVICE_FOR_GL_CONTEXT_KHR, sizeof(cl_device_id),
        static_cast<void*>(&driver), nullptr);
  return driver != nullptr && driver != device();
}

bool passes_self_test(opencl::Device& device) {
  constexpr cl_uint side = 16;
  std::vector<std::uint32_t> pattern(std::size_t{side} * side);
  for (std::uint32_t at = 0; at < pattern.size(); ++at) pattern[at] = (at + 1) * 2654435761U;

  Sharing sharing(device, true);
  const SharedBuffer buffer(sharing, pattern.size() * sizeof(std::uint32_t));
  const SharedTexture texture(sharing, glm::ivec2(side));
  cl::Kernel kernel(device.program({"sharing_probe.cl"}), "write_pattern");
  {
    const Acquired acquired(sharing, {buffer.memory(), texture.memory()});
    opencl::launch_items(device, sharing.queue, kernel, pattern.size(), side, buffer.memory(),
                         texture.memory());
  }
  return std::ranges::equal(buffer.read_back(), std::as_bytes(std::span(pattern))) &&
         texture.read_back() == pattern;
}

/// Without a device if it cannot share.
ViewerDevice try_sharing(const cl::Device& handle) {
  if (!may_share(handle)) return {.reason = "the device has no cl_khr_gl_sharing"};
  const Properties properties{CL_GL_CONTEXT_KHR,
                              ask_glx("glXGetCurrentContext"),
                              CL_GLX_DISPLAY_KHR,
                              ask_glx("glXGetCurrentDisplay"),
                              CL_CONTEXT_PLATFORM,
                              reinterpret_cast<cl_context_properties>(handle.getInfo<CL_DEVICE_PLATFORM>()),
                              0};
  if (properties[1] == 0) return {.reason = "sharing needs an X11 (GLX) window"};
  if (another_drives_gl(handle, properties)) return {.reason = "another device draws the window"};
  try {
    auto device = std::make_unique<opencl::Device>(handle, properties.data());
    if (passes_self_test(*device)) return {std::move(device), true, "self-test passed"};
    return {.reason = "the sharing self-test read back wrong values"};
  } catch (const std::exception& error) {
    return {.reason = "sharing failed: " + opencl::cause_of(error)};
  }
}

}  // namespace

ViewerDevice open_viewer_device(std::optional<std::size_t> index, Interop interop) {
  const cl::Device first = opencl::choose_device(index);
  std::string reason = "asked for with --interop copy";
  if (interop != Interop::copy) {
    for (const cl::Device& candidate : index ? std::vector{first} : opencl::list_devices()) {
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
