#pragma once

#include <fmt/format.h>

#include <glm/glm.hpp>
#include <map>
#include <string>
#include <vector>

#include "job/job.hpp"
#include "job/lift_job.hpp"
#include "ui/kit/rect.hpp"
#include "ui/view/display.hpp"

namespace pipefit {

struct Request {
  Words words;
  bool confirmed = false;  ///< The user has agreed to lose unsaved work.
};

/// What a panel has: the state to read, and commands to ask for.
struct Ui {
  const JobState& job;
  const History& history;
  const LiftJob& lift;
  const View& view;
  const CommandTable& commands;
  const Display& display;

  std::string device;  ///< Its name, and how it reaches OpenGL.
  bool can_recover = false;
  double frame_ms = 0;
  std::uint64_t refusals = 0;  ///< Errors shown so far that were the user's.
  std::uint64_t failures = 0;  ///< And all others.
  std::optional<Pick> under_mouse;
  bool worst_is_hidden = false;  ///< The lead weld's worst point lies behind steel.

  std::vector<Request> requests;
  /// The order of ends and the window that the heatmap is to be painted with, once the panels are built.
  std::optional<std::pair<const std::vector<End>*, HeatmapWindow>> heatmap;
  std::map<std::string, Rect> places;  ///< Where controls were last drawn, for scripts that drive the mouse.
  std::string typed;                   ///< Into the field that has the keyboard.

  /// The command runs once the panels are built, and they are then built again within the same frame.
  template <typename... Parts>
  void issue(const Parts&... words) {
    requests.push_back({{fmt::format("{}", words)...}});
  }
};

}  // namespace pipefit
