#pragma once

#include <array>
#include <string_view>

namespace pipefit {

struct Binding {
  std::string_view key;
  std::string_view line;  ///< A line of script.
};

inline constexpr auto bindings = std::to_array<Binding>({
    {"Right", "next"},
    {"Left", "previous"},
    {"W", "select worst"},
    {"Up", "turn 1"},
    {"Down", "turn -1"},
    {"B", "best-fit"},
    {"J", "joint"},
    {"F", "frame"},
    {"Home", "frame-all"},
    {"1", "look along"},
    {"2", "look side"},
    {"3", "look end"},
    {"4", "look top"},
    {"O", "orthographic"},
    {"G", "fold"},
    {"A", "assemble"},
    {"L", "mode"},
    {"Space", "pause"},
    {"F5", "compute"},
    {"R", "race"},
    {"S", "sort"},
    {"Escape", "cancel"},
    {"Ctrl+Z", "undo"},
    {"Ctrl+Y", "redo"},
    {"Ctrl+Shift+Z", "redo"},
    {"Ctrl+O", "dialog open"},
    {"Ctrl+S", "save-project"},
    {"Ctrl+P", "dialog sheet"},
    {"F12", "dialog screenshot"},
    {"F1", "dialog help"},
    {"Ctrl+Q", "quit"},
});

/// Empty if the line has no key.
constexpr std::string_view key_for(std::string_view line) {
  for (const Binding& binding : bindings)
    if (binding.line == line) return binding.key;
  return {};
}

}  // namespace pipefit
