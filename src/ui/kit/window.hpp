#pragma once

#include <glm/vec2.hpp>
#include <optional>
#include <string>
#include <vector>

struct GLFWwindow;

namespace pipefit {

/// The GLFW window with its OpenGL context and Dear ImGui. There is one at a time.
class Window {
 public:
  struct Events {
    std::vector<std::string> keys;  ///< Such as "Left" or "Ctrl+Shift+Z".
    std::vector<std::string> dropped;
    bool resized = false;
    bool close = false;
    bool pressed = false;  ///< A mouse button, or the wheel.
    bool any = false;      ///< The user did something, or the window needs repainting.
  };

  /// A size of 0 takes most of the screen. Throws MachineError if there is no display.
  explicit Window(glm::ivec2 size, bool is_shown = true);
  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;
  ~Window();

  /// Waits up to `seconds` for an event or a wake().
  Events wait(double seconds);
  /// From any thread.
  static void wake();

  /// Pixels.
  glm::ivec2 size() const { return size_; }
  /// As the mouse and the panels count: pixels, unless the desktop scales the window itself.
  glm::ivec2 extent() const { return extent_; }
  float desktop_scale() const;
  void resize(glm::ivec2 size);
  void set_title(const std::string& title);
  void set_vsync(bool on);
  void set_full_screen(bool on);
  /// As extent() is, or was before the screen was filled.
  glm::ivec2 own_extent() const { return windowed_ ? windowed_->second : extent(); }

  /// Hands the keyboard, and perhaps the mouse, to ImGui; once a frame.
  void take_input(bool with_mouse);
  /// As a click beside it would, so that what was typed counts. Call it at the start of a frame.
  static void leave_field();
  /// Draws what ImGui has built into the bound framebuffer.
  void draw_panels();
  /// Throws MachineError if the driver has reset the GPU.
  void present();

 private:
  void listen();
  void measure();

  GLFWwindow* handle_ = nullptr;
  unsigned (*reset_status_)() = nullptr;
  Events events_;
  glm::ivec2 size_{1}, extent_{1};
  std::string title_;
  std::optional<std::pair<glm::ivec2, glm::ivec2>>
      windowed_;  ///< Its place and extent, while it fills the screen.
};

}  // namespace pipefit
