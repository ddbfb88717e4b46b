#pragma once

// What GLFW leaves to be known of the desktop.

namespace pipefit {

/// A window manager that has ended leaves its mark on the X display, and GLFW 3.3.8 aborts on finding it.
/// This takes such a mark away, as the next manager would.
void forget_ended_window_manager();

/// Needs GLFW to have started.
bool is_on_wayland();

}  // namespace pipefit
