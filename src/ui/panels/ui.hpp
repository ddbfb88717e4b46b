#pragma once

#include <fmt/format.h>

#include <glm/glm.hpp>
#include <map>
#include <string>
#include <vector>

#include "job/job.hpp"
#include "job/lift_job.hpp"
#include "report/phrases.hpp"
#include "report/verdicts.hpp"
#include "ui/kit/memo.hpp"
#include "ui/kit/rect.hpp"
#include "ui/panels/marks.hpp"
#include "ui/view/display.hpp"

namespace pipefit {

struct Request {
  Words words;
  bool confirmed = false;  ///< The user has agreed to lose unsaved work.
};

/// What was right-clicked.
struct MenuTarget {
  std::uint32_t weld = 0;
  std::optional<Pipe> pipe;  ///< Without one, the weld's loose pipe.
  bool opens = true;         ///< In this frame.
};

/// Text over the 3-D view, or with none a place that text must leave free.
struct Label {
  std::string text;
  Rect rect;
};

/// What a panel has: the state to read, and commands to ask for.
struct Ui {
  const JobState& job;
  const History& history;
  const LiftJob& lift;
  const LiveJob& live;
  const View& view;
  const CommandTable& commands;
  const Display& display;

  std::string device;  ///< Its name, and how it reaches OpenGL.
  bool can_recover = false;
  double frame_ms = 0;
  std::uint64_t refusals = 0;  ///< Errors shown so far that were the user's.
  std::uint64_t failures = 0;  ///< And all others.
  std::optional<Pick> under_mouse;
  std::optional<glm::uvec2> heatmap_cell;  ///< The column and row of that under the mouse.
  bool escaped = false;                    ///< Open menus are to close.
  bool has_open_list = false;              ///< One has dropped down.
  int table_steps = 0;                     ///< Of the arrow keys, down the table of welds.
  /// The angle round the lead weld that the mouse was on in the last frame, and is on in this one.
  std::optional<double> cursor_deg, next_cursor_deg;

  std::vector<Request> requests;
  std::vector<HeatmapRequest> heatmaps;  ///< They are painted once the panels are built.
  MenuTarget menu{.opens = false};
  CurveCache curves;
  Memo<std::map<std::string, bool>, std::uint64_t> pipe_names;  ///< Whether each word names one.
  Memo<std::vector<Brief>, std::shared_ptr<const Report>> briefs;
  std::map<std::string, Rect> places;  ///< Where controls were last drawn, for scripts that drive the mouse.
  std::vector<Label> labels;
  std::map<std::string, std::string> typed;  ///< Into a field that has the keyboard, by its name.
  std::string draft;                         ///< The text of the one dialog or list that is open.

  /// The command runs once the panels are built, and they are then built again within the same frame.
  template <typename... Parts>
  void issue(const Parts&... words) {
    requests.push_back({{fmt::format("{}", words)...}});
  }
};

}  // namespace pipefit
