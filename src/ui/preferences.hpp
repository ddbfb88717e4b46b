#pragma once

#include <glm/vec2.hpp>

#include "ui/view/view.hpp"

namespace pipefit {

/// How the window was left, kept in $XDG_CONFIG_HOME/pipefit/window.json. Nothing rests on it, so a file that
/// cannot be read or written is passed over.
struct Preferences {
  glm::ivec2 extent{};  ///< 0 if none is remembered.
  std::optional<std::array<PaneState, 4>> panes;
  std::optional<float> ui_scale;
  std::vector<Words> recent;
  bool is_light = false;

  static Preferences load();
  void save() const;
};

}  // namespace pipefit
