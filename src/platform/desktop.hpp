#pragma once

// What GLFW leaves to be known of the desktop.

#include <array>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>

namespace pipefit::platform {

bool has_display();
/// Starts GLFW, and says whether that worked.
bool start_glfw();
/// Needs GLFW to have started.
bool is_on_wayland();

/// What to do when there is no OpenGL 3.3.
std::string opengl_driver_advice();
/// The two properties, each a name and a value, by which cl_khr_gl_sharing knows the current OpenGL context.
/// None for a window that is neither GLX's nor WGL's.
std::optional<std::array<std::intptr_t, 4>> current_gl_context();

/// In the program that the desktop has for it. Throws MachineError.
void open_on_the_desktop(const std::filesystem::path& file);

/// Windows gives a program that is started by a click a console of its own, which closes before anyone can
/// read it. This closes such a console now.
void leave_own_console();
/// Shows the message in a box, if leave_own_console() has closed the console.
void show_in_place_of_console(const std::string& message);

}  // namespace pipefit::platform
