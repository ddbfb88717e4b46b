#pragma once

// What GLFW leaves to be known of the desktop.

#include <filesystem>

namespace pipefit {

/// Starts GLFW, and says whether that worked.
bool start_glfw();

/// Needs GLFW to have started.
bool is_on_wayland();

/// In the program that the desktop has for it. Throws MachineError.
void open_on_the_desktop(const std::filesystem::path& file);

}  // namespace pipefit
