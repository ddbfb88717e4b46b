#pragma once

#include <array>
#include <string_view>

namespace pipefit {

struct Binding {
  std::string_view key;
  std::string_view line;  ///< A line of script.
  std::string_view help;  ///< Where the command's own would say too much.
};

inline constexpr auto bindings = std::to_array<Binding>({
    {"Ctrl+1", "layout string", "The whole string"},
    {"Ctrl+2", "layout weld", "One weld"},
    {"Ctrl+3", "layout matrix", "The matrix"},
    {"Ctrl+4", "layout race", "The race"},
    {"Ctrl+5", "layout live", "What if, live"},
    {"Ctrl+6", "layout lift", "Lift a stalk"},
    {"H", "chrome"},
    {"F11", "full-screen"},
    {"Ctrl+F", "dialog find", "Find a pipe or a weld"},
    {"N", "next-failing"},
    {"T", "turntable"},
    {"Right", "next"},
    {"Left", "previous"},
    {"W", "select worst", "Go to the worst weld"},
    {"Up", "turn 1", "Turn the selected welds by one sample; while the table shows, go up it"},
    {"Down", "turn -1", "Turn them back, or go down the table"},
    {"B", "best-fit"},
    {"J", "joint"},
    {"F", "frame"},
    {"Home", "frame-all"},
    {"1", "look along", "Look along the string"},
    {"2", "look side", "Look from the side"},
    {"3", "look end", "Look from the end"},
    {"4", "look top", "Look from above"},
    {"O", "orthographic"},
    {"G", "fold"},
    {"A", "assemble"},
    {"L", "mode"},
    {"Space", "pause"},
    {"F5", "compute"},
    {"R", "show-race", "Race the engines"},
    {"S", "sort"},
    {"Escape", "cancel"},
    {"Ctrl+Z", "undo"},
    {"Ctrl+Y", "redo"},
    {"Ctrl+Shift+Z", "redo"},
    {"Ctrl+O", "dialog open", "Open scans or a project"},
    {"Ctrl+S", "save-project"},
    {"Ctrl+R", "dialog rules", "Edit the rules"},
    {"Ctrl+P", "paper sheet", "Look at the papers, and save or print them"},
    {"F12", "dialog screenshot", "Save a screenshot"},
    {"F1", "dialog help", "Show this help"},
    {"Ctrl+Q", "quit"},
});

/// During the tour. A presenter's clicker sends Page Up and Page Down, and a full stop or B to blank the
/// screen.
inline constexpr auto tour_bindings = std::to_array<Binding>({
    {"PageDown", "tour next"},
    {"Right", "tour next"},
    {"Space", "tour next"},
    {"PageUp", "tour previous"},
    {"Left", "tour previous"},
    {"P", "tour pause"},
    {"B", "tour pause"},
    {".", "tour pause"},
});

/// The Live layout does not show the job's string, so only these lines' keys work there, but for Space.
inline constexpr auto lines_for_live = std::to_array<std::string_view>(
    {"layout", "chrome", "full-screen", "turntable", "frame", "frame-all", "look", "orthographic",
     "show-race", "cancel", "dialog", "paper", "save-project", "quit"});

/// Empty if the line has no key.
constexpr std::string_view key_for(std::string_view line) {
  for (const Binding& binding : bindings)
    if (binding.line == line) return binding.key;
  return {};
}

}  // namespace pipefit
