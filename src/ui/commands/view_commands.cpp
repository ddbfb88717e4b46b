#include "ui/commands/view_commands.hpp"

#include <utility>

#include "ui/view/framing.hpp"
#include "ui/view/shown_string.hpp"

namespace pipefit {
namespace {

enum class Viewpoint { along, side, end, top };
constexpr std::array<std::string_view, 4> viewpoint_names{"along", "side", "end", "top"};
constexpr std::array<glm::dvec2, 4> viewpoint_angles{{opening_angles, {0, 0}, {90, 0}, {0, 90}}};

void frame_all(View& view, const JobState& job, const LiftJob& lift) {
  if (view.mode == Mode::fit_up) return frame_string(view, job);
  if (lift.at_rest()) view.frame(lift_bounds(lift.at_rest()->planned.setup, view.lift_shortening));
}

void add_glide_commands(CommandTable& table, View& view, const JobState& job) {
  table.add("turntable", "[on|off]", "Let the camera circle", [&](const Arguments& arguments) {
    const bool circles = arguments.toggled(view.glide == Glide::turntable);
    if (view.glide == Glide::ride) fold(view, job, false);
    view.glide = circles ? Glide::turntable : Glide::none;
  });
  table.add("ride", "[on|off]", "Ride down the bore from the selected weld", [&](const Arguments& arguments) {
    job.need_plan();
    const bool rides = arguments.toggled(view.glide == Glide::ride) && view.mode == Mode::fit_up;
    if (!rides && view.glide != Glide::ride) return;
    view.come_to_rest();
    view.joint = Joint::closed;
    view.gap = 0;
    fold(view, job, false);
    if (!rides) return;
    view.glide = Glide::ride;
    view.camera = view.goal = {.target = view.goal.target - glm::dvec3(2, 0, 0),
                               .distance = 4,
                               .yaw_deg = -90,
                               .aspect = view.goal.aspect};
  });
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
    // Near a weld in the yard, the end is hidden by the rest of its row.
    if (arguments[0].text == "end" && view.folded && view.goal.distance < 40 && view.layout != Layout::live)
      fold(view, job, false);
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
    view.assembly_waits = false;
    if (!play) return;
    if (view.glide == Glide::ride) view.glide = Glide::none;
    view.trial.reset();
    view.selected = {0};
    if (view.folded) return;
    aim_at_weld(view, job, true);
    view.goal.distance *= 1.5;
    view.camera = view.goal;
  });
}

void add_order_commands(CommandTable& table, View& view, const JobState& job) {
  table.add("assemble-at", "WELDS", "Hold the assembly with so many welds made; 'pause' lets it go on",
            Effect::only_looks, [&](const Arguments& arguments) {
              const auto welds = static_cast<double>(job.need_report().welds.size());
              view.assembled = std::min(arguments[0].number(0, welds), welds - 1e-3);
              view.assembly_waits = true;
              view.trial.reset();
            });
  table.add("preview-order", "unrotated|delivery|greedy|best|none",
            "Show the string in another order, leaving the plan as it is", [&](const Arguments& arguments) {
              job.need_plan();
              std::optional<Ordering> next;
              if (!arguments[0].is_none()) next = arguments[0].choice<Ordering>(ordering_names);
              if (next && !job.results.summary)
                throw InputError("the orders have not been compared yet: wait for that, or sort");
              if (next && !job.results.summary->orders.at(static_cast<std::size_t>(*next))) {
                if (next != Ordering::best) throw InputError("that order cannot keep the yard's rules");
                next.reset();
              }
              view.assembled.reset();
              const bool was_trial = std::exchange(view.trial, std::nullopt).has_value();
              if (next != view.ordering) begin_fade(view, job, *shown_report(job, view));
              view.ordering = next;
              if (view.glide != Glide::ride) aim_at_weld(view, job, false);
              if (was_trial) view.camera = view.goal;
            });
  table.add("chart-view", "[FROM] [TO]",
            "Show this share of the string on the chart of welds, each from 0 to 1", Effect::only_looks,
            [&](const Arguments& arguments) {
              const glm::dvec2 range(arguments.empty() ? 0 : arguments[0].number(0, 1),
                                     arguments.size() < 2 ? 1 : arguments[1].number(0, 1));
              if (range.y <= range.x) throw InputError("the chart must run from a lesser share to a greater");
              view.chart = range;
            });
}

void add_heatmap_commands(CommandTable& table, MatrixView& matrix, const JobState& job) {
  table.add("heatmap-order", "input|diameter|shape|plan", "Order the heatmap's rows and columns",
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
  table.add("heatmap-limit", "MM|none", "Show what another limit would pass, leaving the plan's as it is",
            Effect::only_looks, [&](const Arguments& arguments) {
              matrix.limit_mm = arguments[0].is_none()
                                    ? std::nullopt
                                    : std::optional(static_cast<float>(arguments[0].number(0, 1e6)));
            });
  table.add("heatmap-best", "[on|off]",
            "Give a pixel the colour of its best cell, and not the mean of all its cells",
            [&](const Arguments& arguments) { matrix.shows_best = arguments.toggled(matrix.shows_best); });
  table.add("heatmap-marks", "[on|off]", "Mark the plan's welds on the heatmap",
            [&](const Arguments& arguments) { matrix.marks = arguments.toggled(matrix.marks); });
}

}  // namespace

void add_view_commands(CommandTable& table, View& view, const JobState& job, const LiftJob& lift) {
  add_camera_commands(table, view, job, lift);
  add_string_commands(table, view, job, lift);
  add_heatmap_commands(table, view.matrix, job);
  add_glide_commands(table, view, job);
  add_order_commands(table, view, job);
}

}  // namespace pipefit
