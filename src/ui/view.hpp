#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/names.hpp"
#include "job/command_table.hpp"
#include "job/lift_job.hpp"
#include "render/string_layout.hpp"

namespace pipefit {

enum class Mode { fit_up, lift };
enum class Joint { closed, apart, cut };
enum class Order { input, diameter, plan };
enum class Pane { job, matrix, weld, details };
enum class Tab { welds, table, race, scans };
enum class Tool { pull, skid, hook, clamp, remove };
enum class Dialog { none, open, remeasure, tally, save, sheet, plan, screenshot, heatmap, help, unsaved };

inline constexpr std::array<std::string_view, 2> mode_names{"fit-up", "lift"};
inline constexpr std::array<std::string_view, 3> joint_names{"closed", "apart", "cut"};
inline constexpr std::array<std::string_view, 3> order_names{"input", "diameter", "plan"};
inline constexpr std::array<std::string_view, 4> pane_names{"job", "matrix", "weld", "details"};
inline constexpr std::array<std::string_view, 4> tab_names{"welds", "table", "race", "scans"};
inline constexpr std::array<std::string_view, 5> tool_names{"pull", "skid", "hook", "clamp", "remove"};
inline constexpr std::array<std::string_view, 10> dialog_names{
    "none", "open", "remeasure", "tally", "save", "sheet", "plan", "screenshot", "heatmap", "help"};

/// The yaw and pitch, in degrees, from which a weld is first seen.
inline constexpr glm::dvec2 opening_angles{56, 19};

struct MatrixView {
  Order order = Order::diameter;
  double zoom = 1;
  glm::dvec2 centre{0.5};             ///< As a share of the matrix.
  std::optional<glm::vec2> range_mm;  ///< Without it, a range that suits the lot.
  bool marks = true;

  /// Keeps the picture inside the matrix.
  void clamp(std::uint32_t ends);
};

struct PaneState {
  bool shown = true;
  /// The widths of the job and weld panes, the height of the details, and the share of the matrix.
  float size = 0;
};

struct Message {
  std::string text;
  bool is_error = false;
};

/// How the job is looked at. Panels read it, and only commands and the passing of time change it.
struct View {
  Mode mode = Mode::fit_up;

  std::vector<std::uint32_t> selected{0};  ///< Welds of the plan; never empty. The last leads.
  std::optional<Pipe> pipe;                ///< The one that was clicked.
  std::optional<Weld> trial;               ///< Two ends tried together, shown instead of the plan.
  std::optional<double> assembled;         ///< While the string is being assembled: the welds made so far.

  Scale scale;
  Joint joint = Joint::apart;
  double gap = 0;      ///< Eases towards what `joint` asks for.
  double cut_deg = 0;  ///< The cut goes through the axis and this angle.
  bool folded = false;
  Camera camera;
  Camera goal;  ///< The camera eases towards it.

  std::optional<std::pair<Bounds, Camera>> framed;  ///< What was last framed, and the goal that gave.

  MatrixView matrix;
  Tool tool = Tool::pull;
  double lift_shortening = 1;

  std::array<PaneState, 4> panes{{{true, 268}, {true, 0.4F}, {true, 360}, {true, 132}}};
  Tab tab = Tab::welds;
  std::optional<float> ui_scale;  ///< Without it, the desktop's.
  Dialog dialog = Dialog::none;
  Words postponed;  ///< Waits for unsaved work to be saved or given up.
  Message message;

  PaneState& pane(Pane which) { return panes.at(static_cast<std::size_t>(which)); }
  const PaneState& pane(Pane which) const { return panes.at(static_cast<std::size_t>(which)); }
  void frame(const Bounds& bounds);
  /// What was framed stays so, unless the camera has been moved since.
  void set_aspect(double aspect);
  /// Shows the details pane on this tab, with room enough for it.
  void show(Tab which);
  bool is_selected(std::uint32_t weld) const;
};

/// The string that the 3-D view shows: the plan, a trial, or a plan that is partly assembled.
struct ShownString {
  std::vector<Weld> welds;  ///< Empty if there is nothing to show.
  std::size_t lead = 0;     ///< The weld in the weld panel.
  StringLayout layout;

  const Weld& weld() const { return welds[lead]; }
  /// The angle round the axis at which the lead weld is worst.
  double worst_deg(const Lot& lot) const;
};

/// The first of the welds with the greatest hi-lo.
std::uint32_t worst_weld(const Plan& plan);

ShownString shown_string(const JobState& job, const View& view);

/// Moves things on by `seconds`, and says whether anything is still moving. `at_once` ends all easing.
bool animate(View& view, const JobState& job, double seconds, bool at_once);

/// Points the camera's goal at the lead weld. With `close`, also from a distance that shows it well.
void aim_at_weld(View& view, const JobState& job, bool close);

/// The stalk, with room above it for hooks.
Bounds lift_bounds(const lift::Setup& setup, double shortening);
/// Shortens and frames a stalk so that all of it can be seen.
void suit_to_stalk(View& view, const lift::Setup& setup);

/// Keeps the view true to a job that changes under it.
class Follower {
 public:
  void follow(View& view, const JobState& job, const LiftJob& lift);

 private:
  void follow_string(View& view, const JobState& job);

  double stalk_length_m_ = 0;
  std::uint64_t lot_revision_ = 0;
  std::uint64_t sort_revision_ = 0;
  std::uint64_t plan_revision_ = 0;
  bool has_looked_ = false;
  bool was_racing_ = false;
};

}  // namespace pipefit
