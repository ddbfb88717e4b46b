#include "platform/desktop.hpp"

#define GLFW_INCLUDE_NONE
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl_gl.h>
#include <GLFW/glfw3.h>
#include <X11/Xatom.h>
#include <X11/Xlib.h>
#include <dlfcn.h>
#include <glib.h>

#include <array>
#include <cstdlib>

#include "core/errors.hpp"
#include "text/owned.hpp"

namespace pipefit::platform {
namespace {

/// A window manager that has ended leaves its mark on the display, and GLFW 3.3.8 aborts on finding it. This
/// takes such a mark away, as the next manager would.
void forget_ended_window_manager(Display* display) {
  const Atom mark = XInternAtom(display, "_NET_SUPPORTING_WM_CHECK", True);
  if (mark == None) return;
  const auto marked_by = [&](::Window window) -> ::Window {
    Atom type = None;
    int format = 0;
    unsigned long count = 0, rest = 0;
    unsigned char* bytes = nullptr;
    XGetWindowProperty(display, window, mark, 0, 1, False, XA_WINDOW, &type, &format, &count, &rest, &bytes);
    const Owned<unsigned char, XFree> value(bytes);
    return value && count == 1 ? *reinterpret_cast<const ::Window*>(bytes) : None;
  };
  // A living manager's window bears the mark too. To ask a dead one is an error, which would end the process.
  const XErrorHandler before = XSetErrorHandler([](Display*, XErrorEvent*) { return 0; });
  const ::Window root = XDefaultRootWindow(display), manager = marked_by(root);
  if (manager != None && marked_by(manager) != manager) XDeleteProperty(display, root, mark);
  XSync(display, False);
  XSetErrorHandler(before);
}

/// Mesa's and Intel's drivers look for GLX and OpenGL among the global symbols, where GLFW does not put them.
std::intptr_t ask_glx(const char* function) {
  void* library = dlopen("libGL.so.1", RTLD_LAZY | RTLD_GLOBAL);
  const auto ask = library != nullptr ? reinterpret_cast<void* (*)()>(dlsym(library, function)) : nullptr;
  return ask != nullptr ? reinterpret_cast<std::intptr_t>(ask()) : 0;
}

}  // namespace

bool has_display() {
  return std::getenv("DISPLAY") != nullptr || std::getenv("WAYLAND_DISPLAY") != nullptr;
}

bool start_glfw() {
  // Held until GLFW has its own connection: a server resets when its last client leaves.
  const Owned<Display, XCloseDisplay> display(XOpenDisplay(nullptr));
  if (display) forget_ended_window_manager(display.get());
#ifdef GLFW_PLATFORM_X11
  // GLFW 3.4 would try Wayland first, and sharing needs GLX.
  if (display) glfwInitHint(GLFW_PLATFORM, GLFW_PLATFORM_X11);
#endif
  return glfwInit() == GLFW_TRUE;
}

bool is_on_wayland() {
#ifdef GLFW_PLATFORM_WAYLAND
  return glfwGetPlatform() == GLFW_PLATFORM_WAYLAND;
#else
  // GLFW 3.3 is built for one or the other, and Debian has both builds.
  return dlsym(RTLD_DEFAULT, "glfwGetWaylandDisplay") != nullptr;
#endif
}

std::string opengl_driver_advice() {
  return "update the graphics driver, or install libgl1-mesa-dri";
}

std::optional<std::array<std::intptr_t, 4>> current_gl_context() {
  const std::intptr_t context = ask_glx("glXGetCurrentContext");
  if (context == 0) return std::nullopt;
  return {{CL_GL_CONTEXT_KHR, context, CL_GLX_DISPLAY_KHR, ask_glx("glXGetCurrentDisplay")}};
}

void open_on_the_desktop(const std::filesystem::path& file) {
  std::string program = "xdg-open", path = file.string();
  std::array<char*, 3> words{program.data(), path.data(), nullptr};
  if (g_spawn_async(nullptr, words.data(), nullptr, G_SPAWN_SEARCH_PATH, nullptr, nullptr, nullptr,
                    nullptr) == FALSE)
    throw MachineError(
        "xdg-open could not be started to show the paper: install xdg-utils, or save it instead");
}

void leave_own_console() {}

void show_in_place_of_console(const std::string& /*message*/) {}

}  // namespace pipefit::platform
