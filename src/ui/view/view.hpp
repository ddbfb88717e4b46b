#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <vector>

#include "core/names.hpp"
#include "job/command_table.hpp"
#include "render/string_layout.hpp"

namespace pipefit {

enum class Mode { fit_up, lift };
enum class Layout { string, weld, matrix, race, live };
/// As Summary::orders has them.
enum class Ordering { unrotated, delivery, greedy, best };
/// What the camera does by itself.
enum class Glide { none, turntable, ride };
enum class Joint { closed, apart, cut };
enum class MatrixOrder { input, diameter, shape, plan };
enum class Pane { job, matrix, weld, details, view };
enum class Tab { welds, table, scans, rack, readings, history, screening };
enum class Tool { pull, skid, hook, clamp, remove };
/// Those before `help` choose files.
enum class Dialog {
  none,
  open,
  remeasure,
  tally,
  zones,
  save,
  sheet,
  plan,
  screenshot,
  heatmap,
  view,
  film,
  sweep,
  project,
  own_spec,
  issue,
  new_tally,
  readings,
  changes_page,
  stalk_sheet,
  log,
  ends,
  families,
  counterbores,
  spec,
  report,
  help,
  preview,
  rules,
  reading,
  papers,
  cut_back,
  withdraw,
  wall,
  choices,
  changes,
  find,
  unsaved,
  dropped,
  proposal
};

inline constexpr std::array<std::string_view, 2> mode_names{"fit-up", "lift"};
inline constexpr std::array<std::string_view, 3> joint_names{"closed", "apart", "cut"};
inline constexpr std::array<std::string_view, 4> matrix_order_names{"input", "diameter", "shape", "plan"};
inline constexpr std::array<std::string_view, 5> pane_names{"job", "matrix", "weld", "details", "view"};
inline constexpr std::array<std::string_view, 5> layout_names{"string", "weld", "matrix", "race", "live"};
inline constexpr std::array<std::string_view, 4> ordering_names{"unrotated", "delivery", "greedy", "best"};
inline constexpr std::array<std::string_view, 4> ordering_titles{"As delivered", "Only rotated", "Greedy",
                                                                 "Best"};
inline constexpr std::array<std::string_view, 7> tab_names{"welds",    "table",   "scans",    "rack",
                                                           "readings", "history", "screening"};
inline constexpr std::array<std::string_view, 5> tool_names{"pull", "skid", "hook", "clamp", "remove"};
inline constexpr std::array<std::string_view, 40> dialog_names{
    "none",       "open",     "remeasure",    "tally",       "zones", "save",    "sheet",    "plan",
    "screenshot", "heatmap",  "view",         "film",        "sweep", "project", "own-spec", "issue",
    "new-tally",  "readings", "changes-page", "stalk-sheet", "log",   "ends",    "families", "counterbores",
    "spec",       "report",   "help",         "preview",     "rules", "reading", "papers",   "cut-back",
    "withdraw",   "wall",     "choices",      "changes",     "find",  "unsaved", "dropped",  "proposal"};
/// Those that a command can ask for.
inline constexpr auto asked_dialog_names =
    std::span(dialog_names).first<static_cast<std::size_t>(Dialog::unsaved)>();
inline constexpr std::array<std::string_view, 4> paper_kind_names{"sheet", "changes", "report", "log"};

/// The yaw and pitch, in degrees, from which a weld is first seen.
inline constexpr glm::dvec2 opening_angles{56, 19};

struct MatrixView {
  MatrixOrder order = MatrixOrder::diameter;
  double zoom = 1;
  glm::dvec2 centre{0.5};             ///< As a share of the matrix.
  std::optional<glm::vec2> range_mm;  ///< Without it, a range that suits the lot.
  std::optional<float> limit_mm;      ///< While it is being dragged.
  bool marks = true;
  bool shows_best = false;  ///< See HeatmapWindow.

  /// Keeps the picture inside the matrix.
  void clamp(std::uint32_t ends);
};

struct PaneState {
  bool shown = true;
  /// The widths of the job and weld panes, the height of the details, and the share of the matrix.
  float size = 0;
};

/// The way from one order of the pipes to another.
struct Fade {
  /// Where a pipe lay in the order before.
  struct Departure {
    PipePose pose;  ///< With no length if the pipe was out of sight.
    std::array<float, 2>
        shares;  ///< Of the limit, at its North and its South weld; negative if there was none.
  };

  std::vector<Weld> welds;            ///< Those of the order before.
  std::vector<float> shares;          ///< Of their limits.
  std::vector<Departure> departures;  ///< By pipe.
  double done = 1;
  double noticed_s = 0;  ///< For which the count of passing welds stays in sight.

  /// How far one of `count` places has come, from 0 to 1. A ragged wave runs along the string, so the count
  /// runs too.
  double done_at(std::size_t place, std::size_t count) const {
    const double start = 0.36 * static_cast<double>(place) / static_cast<double>(count) +
                         0.02 * static_cast<double>(place * 5 % 8);
    return std::clamp((done - start) / 0.5, 0.0, 1.0);
  }
};

/// The camera on its way in, when a lot opens.
struct Flight {
  Camera from;
  double seconds = 0;
};

struct TourPlace {
  std::size_t scene = 0, scenes = 0;  ///< The first is 0.
  bool is_paused = false;
};

struct Message {
  std::string text;
  bool is_error = false;
  bool is_about_reading = false;  ///< Another way of reading scans may settle it.
};

/// How the job is looked at. Panels read it, and only commands and the passing of time change it.
struct View {
  Mode mode = Mode::fit_up;
  Layout layout = Layout::weld;
  std::optional<Pane> maximised;
  bool has_chrome = true;
  bool is_full_screen = false;
  bool is_live = false;  ///< See ViewerOptions.

  std::vector<std::uint32_t> selected{0};  ///< Welds of the plan; never empty. The last leads.
  std::optional<Pipe> pipe;                ///< The one that was clicked.
  std::optional<Weld> trial;               ///< Two ends tried together, shown instead of the plan.
  std::optional<double> assembled;         ///< While the string is being assembled: the welds made so far.
  bool assembly_waits = false;
  std::optional<Step> scrubbed;      ///< The lead weld's step under the hand, which the plan has yet to take.
  std::optional<Ordering> ordering;  ///< Shown instead of the plan's.
  Fade fade;

  Scale scale;
  Joint joint = Joint::apart;
  double gap = 0;  ///< Eases towards what `joint` asks for.

  bool folded = false;
  Camera camera;
  Camera goal;  ///< The camera eases towards it.

  std::optional<std::pair<Bounds, Camera>> framed;  ///< What was last framed, and the goal that gave.

  std::optional<Flight> flight;
  Glide glide = Glide::none;
  double aimed_x = 0;  ///< Where the lead weld lies along a straight string; a ride counts on from it.

  MatrixView matrix;
  glm::dvec2 chart{0, 1};          ///< The share of the string that the chart of welds runs over.
  std::optional<double> replayed;  ///< Seconds into the replay of a race.
  bool shows_sizes = false;        ///< The Race layout has the sweep of lot sizes.
  std::optional<TourPlace> tour;
  bool stress_to_yield = false;  ///< The lift's colours run up to yield.
  Tool tool = Tool::pull;
  double lift_shortening = 1;

  std::array<PaneState, 4> panes{{{true, 268}, {true, 0.36F}, {true, 360}, {true, 132}}};
  Tab tab = Tab::welds;
  std::optional<float> ui_scale;  ///< Without it, the desktop's.
  bool is_light = false;
  bool shows_engine = false;  ///< And the frame time, for a job too.
  bool shows_start = false;   ///< The card over the sample.
  Pane side = Pane::job;      ///< The one beside the picture, in a window that has room for no more.
  Dialog dialog = Dialog::none;
  Dialog behind = Dialog::none;   ///< It comes back when a file has been chosen for it.
  std::string revision;           ///< The name that the dialog `issue` is to give.
  std::vector<Words> dropped;     ///< See commands_for_dropped(). They wait to be told whose the scans are.
  std::size_t previewed = 0;      ///< Of the mends on offer.
  Words postponed;                ///< Waits for unsaved work to be saved or given up.
  bool waits_for_a_save = false;  ///< Or else only for the answer.
  Message message;
  std::string caption;
  std::vector<Words> recent;  ///< The inputs of each lot that was opened, the last first.

  PaneState& pane(Pane which) { return panes.at(static_cast<std::size_t>(which)); }
  const PaneState& pane(Pane which) const { return panes.at(static_cast<std::size_t>(which)); }
  void frame(const Bounds& bounds);
  /// What was framed stays so, unless the camera has been moved since.
  void set_aspect(double aspect);
  /// Shows the details pane on this tab, with room enough for it.
  void show(Tab which);
  void open(Dialog next);
  bool is_selected(std::uint32_t weld) const;
  /// The pipes are on their way to a new order.
  bool is_flying() const { return fade.done < 1 && !trial; }
  /// Ends whatever would take the camera or the selection out of the user's hands.
  void come_to_rest();
};

/// Such as "deviations ×28  ·  length ÷7".
std::string scale_text(const View& view);

}  // namespace pipefit
