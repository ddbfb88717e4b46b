#include "ui/sharing_check.hpp"

#include "core/errors.hpp"
#include "render/gl_context.hpp"
#include "scene/viewer_device.hpp"
#include "ui/kit/window.hpp"

namespace pipefit {

SharingCheck check_sharing(std::size_t device) {
  std::optional<Window> window;
  try {
    window.emplace(glm::ivec2(64), false);
  } catch (const MachineError& error) {
    return {.reason = error.what()};
  }
  const ViewerDevice opened = open_viewer_device(device, Interop::automatic);
  return {gl::renderer(), opened.shared, passes_self_test(*opened.device, opened.shared), opened.reason};
}

}  // namespace pipefit
