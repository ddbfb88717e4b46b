#include "ui/kit/window.hpp"

#include <GLFW/glfw3.h>
#include <fmt/format.h>
#include <imgui.h>
#include <imgui_impl_glfw.h>
#include <imgui_impl_opengl3.h>
#include <imgui_internal.h>

#include <algorithm>
#include <cctype>
#include <cfloat>
#include <glm/glm.hpp>
#include <map>
#include <span>
#include <utility>

#include "core/errors.hpp"
#include "platform/desktop.hpp"
#include "render/gl_context.hpp"

namespace pipefit {
namespace {

[[noreturn]] void fail(std::string_view what, std::string_view remedy) {
  const char* cause = nullptr;
  glfwGetError(&cause);
  const std::string message =
      fmt::format("{} ({}); {}", what, cause != nullptr ? cause : "no reason given", remedy);
  glfwTerminate();
  throw MachineError(message);
}

/// Latin letters go by what is printed on the key. Digits, and keys of other alphabets, go by their place.
std::string key_name(int key, int scancode, int modifiers) {
  static const std::map<int, std::string> unprinted{{GLFW_KEY_LEFT, "Left"},
                                                    {GLFW_KEY_RIGHT, "Right"},
                                                    {GLFW_KEY_UP, "Up"},
                                                    {GLFW_KEY_DOWN, "Down"},
                                                    {GLFW_KEY_HOME, "Home"},
                                                    {GLFW_KEY_SPACE, "Space"},
                                                    {GLFW_KEY_ESCAPE, "Escape"},
                                                    {GLFW_KEY_F1, "F1"},
                                                    {GLFW_KEY_F5, "F5"},
                                                    {GLFW_KEY_PAGE_UP, "PageUp"},
                                                    {GLFW_KEY_PAGE_DOWN, "PageDown"},
                                                    {GLFW_KEY_F11, "F11"},
                                                    {GLFW_KEY_F12, "F12"}};
  const char* printed = glfwGetKeyName(key, scancode);
  const bool is_ascii = printed != nullptr && static_cast<unsigned char>(*printed) < 0x80;
  std::string name;
  if (unprinted.contains(key)) {
    name = unprinted.at(key);
  } else if ((key >= GLFW_KEY_0 && key <= GLFW_KEY_9) ||
             (!is_ascii && key >= GLFW_KEY_A && key <= GLFW_KEY_Z)) {
    name = std::string(1, static_cast<char>(key));
  } else if (is_ascii) {
    name = std::string(1, static_cast<char>(std::toupper(*printed)));
  }
  if (name.size() == 1 && std::isdigit(name[0]) != 0)
    modifiers &= ~GLFW_MOD_SHIFT;  // Some layouts need it for a digit.
  return fmt::format("{}{}{}{}", (modifiers & (GLFW_MOD_ALT | GLFW_MOD_SUPER)) != 0 ? "Alt+" : "",
                     (modifiers & GLFW_MOD_CONTROL) != 0 ? "Ctrl+" : "",
                     (modifiers & GLFW_MOD_SHIFT) != 0 ? "Shift+" : "", name);
}

glm::ivec2 most_of_the_screen() {
  glm::ivec2 screen(1600, 900);
  if (GLFWmonitor* monitor = glfwGetPrimaryMonitor()) {
    glfwGetMonitorWorkarea(monitor, nullptr, nullptr, &screen.x, &screen.y);
    // Wayland gives the screen in pixels, and takes a window's size in scaled units.
    float scale = 1;
    if (platform::is_on_wayland()) glfwGetMonitorContentScale(monitor, &scale, nullptr);
    screen = glm::vec2(screen) / std::max(scale, 1.0F);
  }
  return glm::min(screen, glm::clamp(screen * 5 / 6, {1280, 720}, {screen.y * 2, screen.y}));
}

/// The one that shows most of a window. Wayland tells no window its place, so there it is the primary one.
GLFWmonitor* monitor_under(GLFWwindow* window, glm::ivec2 extent) {
  GLFWmonitor* best = glfwGetPrimaryMonitor();
  if (platform::is_on_wayland()) return best;
  glm::ivec2 place{};
  glfwGetWindowPos(window, &place.x, &place.y);
  int count = 0, most = 0;
  GLFWmonitor** monitors = glfwGetMonitors(&count);
  for (GLFWmonitor* monitor : std::span(monitors, count)) {
    glm::ivec2 corner{};
    glfwGetMonitorPos(monitor, &corner.x, &corner.y);
    const GLFWvidmode* mode = glfwGetVideoMode(monitor);
    if (mode == nullptr) continue;
    const glm::ivec2 shared = glm::max(
        glm::min(place + extent, corner + glm::ivec2(mode->width, mode->height)) - glm::max(place, corner),
        0);
    if (shared.x * shared.y > most) best = monitor;
    most = std::max(most, shared.x * shared.y);
  }
  return best;
}

/// A field would drop the tabs and line ends between cells, and so join 2 and 0.4 into 20.4. They become
/// spaces.
const char* pasted_text() {
  static std::string text;
  const char* copied = glfwGetClipboardString(nullptr);
  text = copied != nullptr ? copied : "";
  std::ranges::replace_if(text, [](unsigned char byte) { return byte < ' '; }, ' ');
  text.erase(text.find_last_not_of(' ') + 1);
  text.erase(0, text.find_first_not_of(' '));
  return text.c_str();
}

Window::Events& events_of(GLFWwindow* window) {
  auto& events = *static_cast<Window::Events*>(glfwGetWindowUserPointer(window));
  events.any = true;
  return events;
}

}  // namespace

Window::Window(glm::ivec2 size, bool is_shown) {
  if (!platform::start_glfw())
    fail("cannot open a display",
         "run the viewer on a desktop or under xvfb-run; 'pipefit plan' needs no display");
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
  glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
  glfwWindowHint(GLFW_AUTO_ICONIFY, GLFW_FALSE);  // A presenter's notes may be on another monitor.
  glfwWindowHint(GLFW_DEPTH_BITS, 0);
  glfwWindowHint(GLFW_STENCIL_BITS, 0);
  glfwWindowHintString(GLFW_X11_CLASS_NAME, "pipefit");
  glfwWindowHintString(GLFW_X11_INSTANCE_NAME, "pipefit");
#ifdef GLFW_WAYLAND_APP_ID
  glfwWindowHintString(GLFW_WAYLAND_APP_ID, "pipefit");
#endif
  glfwWindowHint(GLFW_VISIBLE, is_shown ? GLFW_TRUE : GLFW_FALSE);
  if (size.x == 0) size = most_of_the_screen();
  // After a reset of the GPU, some drivers abort a program that did not ask to be told. Others refuse the
  // asking.
  for (const int robustness : {GLFW_LOSE_CONTEXT_ON_RESET, GLFW_NO_ROBUSTNESS}) {
    glfwWindowHint(GLFW_CONTEXT_ROBUSTNESS, robustness);
    if (handle_ == nullptr) handle_ = glfwCreateWindow(size.x, size.y, "pipefit", nullptr, nullptr);
  }
  if (handle_ == nullptr) fail("cannot open an OpenGL 3.3 window", platform::opengl_driver_advice());
  glfwMakeContextCurrent(handle_);
  gl::load(glfwGetProcAddress);
  if (glfwExtensionSupported("GL_ARB_robustness") == GLFW_TRUE)
    reset_status_ = reinterpret_cast<unsigned (*)()>(glfwGetProcAddress("glGetGraphicsResetStatusARB"));
  set_vsync(true);
  listen();
  measure();

  ImGui::CreateContext();
  ImGui::GetIO().IniFilename = nullptr;
  ImGui::GetIO().ConfigInputTextCursorBlink = false;  // Blinking would need frames while idle.
  ImGui_ImplGlfw_InitForOpenGL(handle_, true);        // It passes events on to the callbacks of listen().
  ImGui_ImplOpenGL3_Init();
#if IMGUI_VERSION_NUM >= 19110
  ImGui::GetPlatformIO().Platform_GetClipboardTextFn = [](ImGuiContext*) { return pasted_text(); };
#else
  ImGui::GetIO().GetClipboardTextFn = [](void*) { return pasted_text(); };
#endif
}

Window::~Window() {
  ImGui_ImplOpenGL3_Shutdown();
  ImGui_ImplGlfw_Shutdown();
  ImGui::DestroyContext();
  glfwTerminate();
}

void Window::listen() {
  glfwSetWindowUserPointer(handle_, &events_);
  const auto note = [](GLFWwindow* window, auto... /*details*/) { events_of(window); };
  glfwSetCursorPosCallback(handle_, note);
  glfwSetCursorEnterCallback(handle_, note);
  glfwSetMouseButtonCallback(handle_, [](GLFWwindow* window, int /*button*/, int action, int /*modifiers*/) {
    events_of(window).pressed |= action == GLFW_PRESS;
  });
  glfwSetScrollCallback(
      handle_, [](GLFWwindow* window, double /*x*/, double /*y*/) { events_of(window).pressed = true; });
  glfwSetCharCallback(handle_, note);
  glfwSetWindowFocusCallback(handle_, note);
  glfwSetWindowRefreshCallback(handle_, note);
  const auto note_size = [](GLFWwindow* window, int /*width*/, int /*height*/) {
    events_of(window).resized = true;
  };
  glfwSetFramebufferSizeCallback(handle_, note_size);
  glfwSetWindowSizeCallback(handle_, note_size);
  glfwSetWindowContentScaleCallback(handle_, note);
  glfwSetWindowCloseCallback(handle_, [](GLFWwindow* window) { events_of(window).close = true; });
  glfwSetDropCallback(handle_, [](GLFWwindow* window, int count, const char** paths) {
    events_of(window).dropped.assign(paths, paths + count);
  });
  glfwSetKeyCallback(handle_, [](GLFWwindow* window, int key, int scancode, int action, int modifiers) {
    // A held Enter would repeat what it confirmed, and faster than slow frames can take it.
    if (action == GLFW_REPEAT && key == GLFW_KEY_ENTER) return;
    Events& events = events_of(window);
    if (action != GLFW_RELEASE) events.keys.push_back(key_name(key, scancode, modifiers));
  });
}

Window::Events Window::wait(double seconds) {
#if IMGUI_VERSION_NUM >= 18700
  // ImGui spreads quick input over several frames, which an idle window would not draw.
  if (!ImGui::GetCurrentContext()->InputEventsQueue.empty()) events_.any = true;
#endif
  if (seconds > 0 && !events_.any)
    glfwWaitEventsTimeout(seconds);
  else
    glfwPollEvents();
  if (events_.resized) measure();
  return std::exchange(events_, {});
}

void Window::wake() {
  glfwPostEmptyEvent();
}

/// Each asking waits for the display's answer, so it is done only when something has happened.
void Window::measure() {
  glm::ivec2 size{}, extent{};
  glfwGetFramebufferSize(handle_, &size.x, &size.y);
  glfwGetWindowSize(handle_, &extent.x, &extent.y);
  if (std::min({size.x, size.y, extent.x, extent.y}) < 1)
    return;  // Windows gives a minimised window no size.
  size_ = size;
  extent_ = extent;
}

float Window::desktop_scale() const {
  float scale = 1;
  glfwGetWindowContentScale(handle_, &scale, nullptr);
  return scale * static_cast<float>(extent().x) / static_cast<float>(size().x);
}

void Window::resize(glm::ivec2 size) {
  glfwSetWindowSize(handle_, size.x, size.y);
  measure();
}

void Window::set_title(const std::string& title) {
  if (std::exchange(title_, title) != title) glfwSetWindowTitle(handle_, title.c_str());
}

void Window::set_full_screen(bool on) {
  if (on == windowed_.has_value()) return;
  GLFWmonitor* monitor = monitor_under(handle_, extent());
  const GLFWvidmode* mode = monitor != nullptr ? glfwGetVideoMode(monitor) : nullptr;
  if (on && mode == nullptr) return;
  if (on) {
    windowed_.emplace(glm::ivec2(0), extent());
    glfwGetWindowPos(handle_, &windowed_->first.x, &windowed_->first.y);
    return glfwSetWindowMonitor(handle_, monitor, 0, 0, mode->width, mode->height, mode->refreshRate);
  }
  const auto [place, size] = *std::exchange(windowed_, std::nullopt);
  glfwSetWindowMonitor(handle_, nullptr, place.x, place.y, size.x, size.y, GLFW_DONT_CARE);
}

void Window::set_vsync(bool on) {
  glfwSwapInterval(on ? 1 : 0);
}

void Window::take_input(bool with_mouse) {
  ImGui_ImplOpenGL3_NewFrame();
  ImGui_ImplGlfw_NewFrame();
  if (!with_mouse) ImGui::GetIO().MousePos = {-FLT_MAX, -FLT_MAX};
}

void Window::leave_field() {
  ImGui::ClearActiveID();
}

void Window::draw_panels() {
  ImGui::Render();
  ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

void Window::present() {
  if (reset_status_ != nullptr && reset_status_() != 0)
    throw MachineError(
        "the driver has reset the GPU: start pipefit again, and it will offer any unsaved work");
  glfwSwapBuffers(handle_);
}

}  // namespace pipefit
