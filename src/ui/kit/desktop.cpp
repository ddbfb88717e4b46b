#include "ui/kit/desktop.hpp"

#include <GLFW/glfw3.h>
#include <X11/Xatom.h>
#include <X11/Xlib.h>
#include <dlfcn.h>
#include <glib.h>

#include <array>

#include "core/errors.hpp"
#include "text/owned.hpp"

namespace pipefit {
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

}  // namespace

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

void open_on_the_desktop(const std::filesystem::path& file) {
  std::string program = "xdg-open", path = file.string();
  std::array<char*, 3> words{program.data(), path.data(), nullptr};
  if (g_spawn_async(nullptr, words.data(), nullptr, G_SPAWN_SEARCH_PATH, nullptr, nullptr, nullptr,
                    nullptr) == FALSE)
    throw MachineError(
        "xdg-open could not be started to show the paper: install xdg-utils, or save it instead");
}

}  // namespace pipefit
