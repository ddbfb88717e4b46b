#pragma once

#include <string>

#include "ui/panels/ui.hpp"

namespace pipefit {

/// What the command `state` prints, on one line. docs/scripts.md lists the keys.
std::string state_json(const Ui& ui, std::uint64_t frames);
/// What the command `pick` prints.
std::string pick_json(const Ui& ui, const std::optional<Pick>& pick);

/// The window's.
std::string title_of(const JobState& job);

}  // namespace pipefit
