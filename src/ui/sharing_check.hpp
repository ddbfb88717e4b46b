#pragma once

#include <cstddef>
#include <string>

namespace pipefit {

struct SharingCheck {
  std::string renderer;  ///< OpenGL's; empty if no window could be opened.
  bool is_shared = false;
  bool is_sound = true;  ///< What a kernel writes reaches OpenGL, by one path or the other.
  std::string reason;
};

/// How the viewer would fare with this device. It opens a window that is never shown.
SharingCheck check_sharing(std::size_t device);

}  // namespace pipefit
