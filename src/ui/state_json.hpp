#pragma once

#include <string>

#include "ui/ui.hpp"

namespace pipefit {

/// What the command `state` prints, on one line. docs/scripts.md lists the keys.
std::string state_json(const Ui& ui, std::uint64_t frames);
/// What the command `pick` prints for a place in the 3-D view.
std::string pick_json(const Ui& ui, const glm::dvec2& screen);

}  // namespace pipefit
