#include "ui/commands/view_commands.hpp"

#include <utility>

#include "ui/view/framing.hpp"
#include "ui/view/shown_string.hpp"

namespace pipefit {
namespace {

enum class Viewpoint { along, side, end, top };
constexpr std::array<std::string_view, 4> viewpoint_names{"along", "side", "end", "top"};
constexpr std::array<glm::dvec2, 4> viewpoint_angles{{opening_angles, {0, 0}, {90, 0}, {0, 90}}};

constexpr std::size_t longest_straight_string = 16;  ///< Seen whole, a longer one is a hairline.

void fold(View& view, const JobState& job, bool folded) {
  view.folded = folded;
  if (job.plan() != nullptr) view.trial.reset();
  view.goal.yaw_deg = folded ? 14 : opening_angles.x;
  view.goal.pitch_deg = folded ? 50 : opening_angles.y;
  const glm::dvec3 before = view.goal.target;
  aim_at_weld(view, job, true);
  view.camera.target += view.goal.target - before;  // Set off from the weld's new place.
}

void frame_all(View& view, const JobState& job, const LiftJob& lift) {
  if (view.mode == Mode::fit_up) {
    if (!view.folded && !view.trial && job.plan() != nullptr &&
        job.plan()->welds.size() > longest_straight_string)
      fold(view, job, true);
    const ShownString shown = shown_string(job, view);
    if (!shown.welds.empty()) view.frame(shown.layout.bounds());
  } else if (lift.at_rest()) {
    view.frame(lift_bounds(lift.at_rest()->planned.setup, view.lift_shortening));
  }
}

void add_camera_commands(CommandTable& table, View& view, const JobState& job, const LiftJob& lift) {
  table.add("orbit", "YAW PITCH", "Swing the camera round by these degrees", Effect::only_looks,
            [&](const Arguments& arguments) {
              const glm::dvec2 angles(arguments[0].number(), arguments[1].number());
              for (Camera* camera : {&view.camera, &view.goal}) camera->orbit(angles.x, angles.y);
            });
  table.add("pan", "X Y", "Slide the picture; it is 2 wide and 2 high", Effect::only_looks,
            [&](const Arguments& arguments) {
              const glm::dvec2 shift(arguments[0].number(), arguments[1].number());
              for (Camera* camera : {&view.camera, &view.goal}) camera->pan(shift);
            });
  table.add("zoom", "FACTOR [X] [Y]", "Zoom towards a place in the picture, each from -1 to 1",
            Effect::only_looks, [&](const Arguments& arguments) {
              const glm::dvec2 screen(arguments.size() > 1 ? arguments[1].number(-1, 1) : 0,
                                      arguments.size() > 2 ? arguments[2].number(-1, 1) : 0);
              view.goal.zoom(arguments[0].positive(),
                             view.goal.ray(screen).meet(view.goal.target, view.goal.backward()));
            });
  table.add("focus", "X Y Z", "Orbit about this point, in pipe radii", [&](const Arguments& arguments) {
    view.goal.target = {arguments[0].number(-1e7, 1e7), arguments[1].number(-1e7, 1e7),
                        arguments[2].number(-1e7, 1e7)};
    view.goal.distance = std::min(view.goal.distance, view.mode == Mode::lift ? 40.0 : 12.0);
  });
  table.add("frame", "", "Frame the selected weld", [&](const Arguments&) {
    if (view.mode == Mode::lift)
      frame_all(view, job, lift);
    else
      aim_at_weld(view, job, true);
  });
  table.add("frame-all", "", "Frame everything, folding a long string",
            [&](const Arguments&) { frame_all(view, job, lift); });
  table.add("look", "along|side|end|top", "Look from a standard direction", [&](const Arguments& arguments) {
    const glm::dvec2 angles =
        viewpoint_angles.at(static_cast<std::size_t>(arguments[0].choice<Viewpoint>(viewpoint_names)));
    view.goal.yaw_deg = angles.x;
    view.goal.pitch_deg = angles.y;
  });
  table.add("orthographic", "[on|off]", "Draw without perspective", [&](const Arguments& arguments) {
    view.goal.orthographic = arguments.toggled(view.goal.orthographic);
  });
}

void add_string_commands(CommandTable& table, View& view, const JobState& job, const LiftJob& lift) {
  table.add("exaggerate", "FACTOR", "Magnify the ends' deviations from round",
            [&](const Arguments& arguments) { view.scale.exaggeration = arguments[0].number(1, 1000); });
  table.add("shorten", "FACTOR", "Divide the pipes' lengths", [&](const Arguments& arguments) {
    double& shortening = view.mode == Mode::lift ? view.lift_shortening : view.scale.shortening;
    const double ratio = std::exchange(shortening, arguments[0].number(1, 1000)) / arguments[0].number();
    view.goal.target.x *= ratio;
    aim_at_weld(view, job, false);
    view.camera.target = view.goal.target;
  });
  table.add("joint", "[closed|apart|cut]", "Show the selected weld closed, pulled apart or cut open",
            [&](const Arguments& arguments) {
              const Joint before = view.joint;
              view.joint = arguments.empty() ? Joint((static_cast<int>(before) + 1) % 3)
                                             : arguments[0].choice<Joint>(joint_names);
              if (before == Joint::cut)
                std::tie(view.goal.yaw_deg, view.goal.pitch_deg) =
                    std::pair(opening_angles.x, opening_angles.y);
              aim_at_weld(view, job, true);
            });
  table.add("fold", "[on|off]", "Lay the string in rows, to see all of it", [&](const Arguments& arguments) {
    if (view.mode == Mode::lift) return;
    fold(view, job, arguments.toggled(view.folded));
    if (view.folded) frame_all(view, job, lift);
  });
  table.add("assemble", "[on|off]", "Play the string being put together", [&](const Arguments& arguments) {
    job.need_plan();
    const bool play = arguments.toggled(view.assembled.has_value()) && view.mode == Mode::fit_up;
    view.assembled = play ? std::optional(0.0) : std::nullopt;
    if (!play) return;
    view.trial.reset();
    view.selected = {0};
    if (view.folded) return;
    aim_at_weld(view, job, true);
    view.goal.distance *= 1.5;
    view.camera = view.goal;
  });
}

void add_heatmap_commands(CommandTable& table, MatrixView& matrix, const JobState& job) {
  table.add("heatmap-order", "input|diameter|plan", "Order the heatmap's rows and columns",
            [&](const Arguments& arguments) {
              matrix.order = arguments[0].choice<MatrixOrder>(matrix_order_names);
            });
  table.add("heatmap-view", "ZOOM [X] [Y]", "Magnify the heatmap about a centre, each from 0 to 1",
            Effect::only_looks, [&](const Arguments& arguments) {
              MatrixView next = matrix;
              next.zoom = arguments[0].positive();
              if (arguments.size() > 1) next.centre.x = arguments[1].number();
              if (arguments.size() > 2) next.centre.y = arguments[2].number();
              next.clamp(job.need_lot().ends());
              matrix = next;
            });
  table.add("heatmap-range", "[LOW] [HIGH]",
            "Set the heatmap's colours from LOW to HIGH mm, or to suit the lot",
            [&](const Arguments& arguments) {
              if (arguments.empty()) return matrix.range_mm.reset();
              if (arguments.size() == 1)
                throw InputError("heatmap-range needs both LOW and HIGH, or neither");
              const glm::vec2 range(arguments[0].number(0, 1e6), arguments[1].number(0, 1e6));
              if (range.y <= range.x)
                throw InputError("the top of the heatmap's range must be above its bottom");
              matrix.range_mm = range;
            });
  table.add("heatmap-marks", "[on|off]", "Mark the plan's welds on the heatmap",
            [&](const Arguments& arguments) { matrix.marks = arguments.toggled(matrix.marks); });
}

void add_pane_commands(CommandTable& table, View& view) {
  table.add("pane", "job|matrix|weld|details [on|off]", "Show or hide a pane",
            [&](const Arguments& arguments) {
              PaneState& pane = view.pane(arguments[0].choice<Pane>(pane_names));
              pane.shown = arguments.size() > 1 ? arguments[1].flag() : !pane.shown;
            });
  table.add("pane-size", "job|matrix|weld|details SIZE",
            "Move a splitter: to a width or height, or to the matrix's share", Effect::only_looks,
            [&](const Arguments& arguments) {
              const auto pane = arguments[0].choice<Pane>(pane_names);
              view.pane(pane).size = static_cast<float>(pane == Pane::matrix ? arguments[1].number(0.1, 0.9)
                                                                             : arguments[1].number(60, 4000));
            });
  table.add("tab", "welds|table|race|scans|rack|readings|history", "Choose what the details pane shows",
            Effect::only_looks,
            [&](const Arguments& arguments) { view.show(arguments[0].choice<Tab>(tab_names)); });
  table.add("ui-scale", "FACTOR|none", "Scale text and controls, or follow the desktop",
            [&](const Arguments& arguments) {
              view.ui_scale = arguments[0].is_none()
                                  ? std::nullopt
                                  : std::optional(static_cast<float>(arguments[0].number(0.5, 4)));
            });
  table.add("dialog", "NAME",
            fmt::format("Show a dialog: {} or none", fmt::join(std::span(dialog_names).subspan(1), ", ")),
            Effect::only_looks,
            [&](const Arguments& arguments) { view.dialog = arguments[0].choice<Dialog>(dialog_names); });
  table.add("preview", "N", "Show one of the mends on offer", Effect::only_looks,
            [&](const Arguments& arguments) { view.previewed = arguments[0].count(1, 5) - 1; });
  table.add("dismiss", "", "Take the message off the screen", [&](const Arguments&) { view.message = {}; });
}

}  // namespace

void add_view_commands(CommandTable& table, View& view, const JobState& job, const LiftJob& lift) {
  add_camera_commands(table, view, job, lift);
  add_string_commands(table, view, job, lift);
  add_heatmap_commands(table, view.matrix, job);
  add_pane_commands(table, view);
}

}  // namespace pipefit
