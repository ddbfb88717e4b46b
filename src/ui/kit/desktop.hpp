#pragma once

// What GLFW leaves to be known of the desktop.

namespace pipefit {

/// Starts GLFW, and says whether that worked.
bool start_glfw();

/// Needs GLFW to have started.
bool is_on_wayland();

}  // namespace pipefit
