#pragma once

#include <filesystem>
#include <glm/vec2.hpp>
#include <optional>
#include <vector>

#include "project/settings.hpp"
#include "scene/viewer_device.hpp"

namespace pipefit {

struct ViewerOptions {
  Settings settings;
  Patch given;                                ///< Those of the settings that overrule a project's own.
  std::vector<std::filesystem::path> inputs;  ///< With none, a sample lot is generated.
  Interop interop = Interop::automatic;
  glm::ivec2 size{};  ///< 0 for most of the screen.
  std::optional<float> ui_scale;
  std::filesystem::path script;
  std::filesystem::path screenshot;
  bool tour = false;
  bool vsync = true;

  /// A person is at the window: it remembers how it was left, and moves by itself.
  bool is_live() const { return script.empty() && screenshot.empty() && vsync; }
};

/// Returns when the window closes.
void run_viewer(const ViewerOptions& options);

}  // namespace pipefit
