#include "ui/view/framing.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "scene/lift_mesh.hpp"
#include "ui/view/drawn_pipes.hpp"
#include "ui/view/live_display.hpp"
#include "ui/view/replay.hpp"
#include "ui/view/shown_string.hpp"
#include "ui/view/yard.hpp"

namespace pipefit {
namespace {

/// With more pipes, a whole yard shows its rows only from above.
constexpr std::size_t large_yard = 8000;
constexpr double apart_gap = 0.85;
constexpr double weld_distance = 9.2;
constexpr double drawn_stalk_length = 110;  ///< Radii: long enough to look like a stalk, short enough to see.
constexpr double easing_per_second = 11;
constexpr double flight_s = 3.2;
constexpr double fade_s = 2.6;
constexpr double turntable_deg_per_second = 12;
constexpr double ride_pipes_per_second = 0.5;

/// The first welds are slow enough to follow; then the pace rises, so that any string takes about 20 s.
void advance_assembly(View& view, const JobState& job, double seconds) {
  const auto welds =
      static_cast<double>(std::min(shown_report(job, view)->welds.size(), job.report->welds.size()));
  const double made = *view.assembled;
  const double pace = 0.5 + std::max(made - 2, 0.0) * std::log(welds + 1) / 12;
  view.assembled = made + (view.assembly_waits ? 0 : pace * seconds);
  view.selected = {static_cast<std::uint32_t>(std::min(*view.assembled, welds - 1))};
  if (*view.assembled >= welds) view.assembled.reset();
  if (view.folded) return;
  aim_at_weld(view, job, false);
  view.goal.distance = std::max(view.goal.distance, std::min(2 * pace, 400.0));
}

void ride_on(View& view, const JobState& job, double seconds) {
  const Report* report = view.trial ? nullptr : shown_report(job, view);
  while (report != nullptr) {
    const std::size_t welds = std::min(report->welds.size(), job.report->welds.size());
    const std::size_t lead = std::min<std::size_t>(view.selected.back(), welds - 1);
    const double length = view.scale.drawn_length(*job.lot(), report->welds[lead].loose.pipe());
    view.goal.target.x += ride_pipes_per_second * length * std::exchange(seconds, 0);
    if (lead + 1 == welds && view.goal.target.x > view.aimed_x + length) break;
    if (lead + 1 == welds || view.goal.target.x - 2 < view.aimed_x) return;
    view.aimed_x += length;
    view.selected = {static_cast<std::uint32_t>(lead + 1)};
  }
  view.come_to_rest();
  aim_at_weld(view, job, true);
}

/// A camera that looks at the fixed end from straight ahead would be inside the string, so the loose pipe
/// draws back behind it. It does so in steps, since each lays the string out again.
double wanted_gap(const View& view) {
  const glm::dvec3 eye = view.goal.distance * view.goal.backward();
  const bool is_end_on = eye.x > 0 && glm::length(glm::dvec2(eye.y, eye.z)) < 1.5 &&
                         view.glide != Glide::ride && !view.folded && view.joint != Joint::cut;
  if (is_end_on) return std::exp2(std::ceil(std::log2(eye.x + 3)));
  return view.joint == Joint::apart ? apart_gap : 0;
}

void fly_on(View& view, double seconds) {
  const double share = glm::smoothstep(0.1, 1.0, (view.flight->seconds += seconds) / flight_s);
  const Camera& from = view.flight->from;
  view.camera = view.goal;
  view.camera.distance = from.distance * std::pow(view.goal.distance / from.distance, share);
  view.camera.yaw_deg = glm::mix(from.yaw_deg, view.goal.yaw_deg, share);
  view.camera.pitch_deg = glm::mix(from.pitch_deg, view.goal.pitch_deg, share);
  if (share == 1) view.flight.reset();
}

}  // namespace

bool animate(View& view, const JobState& job, double seconds, bool at_once) {
  const double share = at_once ? 1 : 1 - std::exp(-easing_per_second * seconds);
  const double gap = wanted_gap(view);
  view.gap = std::abs(gap - view.gap) * (1 - share) < 2e-3 ? gap : glm::mix(view.gap, gap, share);
  if (view.assembled) advance_assembly(view, job, seconds);
  if (view.glide == Glide::turntable) view.goal.orbit(turntable_deg_per_second * seconds, 0);
  if (view.glide == Glide::ride) ride_on(view, job, seconds);
  view.fade.done = at_once ? 1 : std::min(view.fade.done + seconds / fade_s, 1.0);
  view.fade.noticed_s = at_once ? 0 : std::max(view.fade.noticed_s - seconds, 0.0);
  if (view.replayed) *view.replayed += seconds;
  if (view.replayed > Replay::length_s) view.replayed.reset();
  if (at_once) view.flight.reset();
  view.flight ? fly_on(view, seconds) : view.camera.ease_to(view.goal, share);
  return (view.assembled && !view.assembly_waits) || view.gap != gap || view.camera != view.goal ||
         view.glide != Glide::none || view.fade.noticed_s > 0 || view.replayed;
}

void begin_fade(View& view, const JobState& job, const Report& before) {
  ShownString shown = shown_string(job, view, &before);
  std::vector<Fade::Departure> departures = departures_of(shown, *job.lot());
  view.fade = {std::move(shown.welds), std::move(shown.shares), std::move(departures), 0, fade_s + 1.5};
}

void fly_in(View& view) {
  Camera from = view.goal;
  from.distance *= 7;
  from.yaw_deg = std::copysign(79, from.yaw_deg);
  from.pitch_deg = 7;
  view.flight = {view.camera = from};
}

void fold(View& view, const JobState& job, bool folded) {
  if (view.glide == Glide::ride) view.come_to_rest();
  view.flight.reset();
  view.folded = folded;
  view.gap = std::min(view.gap, apart_gap);  // A pipe that has drawn back would widen what is framed.
  if (job.plan() != nullptr) view.trial.reset();
  // The larger a yard, the more squarely it is seen, so that it fills the picture and its rows stay apart.
  const double largeness = job.lot() != nullptr ? glm::smoothstep(5.5, 8.5, std::log(job.lot()->pipes())) : 0;
  const glm::dvec2 angles =
      folded ? glm::mix(glm::dvec2(12, 42), glm::dvec2(0, 60), largeness) : opening_angles;
  view.goal.yaw_deg = angles.x;
  view.goal.pitch_deg = angles.y;
  const glm::dvec3 before = view.goal.target;
  aim_at_weld(view, job, true);
  view.camera.target += view.goal.target - before;  // Set off from the weld's new place.
}

void frame_string(View& view, const JobState& job) {
  if (view.layout == Layout::live) return aim_at_weld(view, job, true);
  constexpr std::size_t longest_straight_string = 16;  // Seen whole, a longer one is a hairline.
  if (!view.trial && job.plan() != nullptr &&
      job.report->welds.size() > (view.folded ? large_yard : longest_straight_string))
    fold(view, job, true);
  const ShownString shown = shown_string(job, view);
  if (!shown.welds.empty()) view.frame(yard_bounds(shown));
}

void open_on_yard(View& view, const JobState& job) {
  fold(view, job, true);
  const ShownString shown = shown_string(job, view);
  if (shown.welds.size() <= large_yard) return frame_string(view, job);
  const glm::dvec3 outward = view.goal.target - shown.layout.folding.bounds.centre();
  view.goal.yaw_deg = std::copysign(outward.z < 0 ? 145 : 35, outward.x);
  view.goal.pitch_deg = 17;
  view.goal.distance = 110;
}

void aim_at_weld(View& view, const JobState& job, bool close) {
  if (view.layout == Layout::live && close) LiveDisplay::aim_camera(view);
  if (view.layout == Layout::live) return;
  const ShownString shown = shown_string(job, view);
  if (shown.welds.empty() || view.mode != Mode::fit_up) return;
  // While all the yard is in sight, the camera has no need to follow.
  if (!close && view.folded && !view.trial && view.framed && view.framed->second == view.goal) return;
  view.aimed_x = shown.fixed_pipe().finish().x;
  view.goal.target = shown.fixed_pipe().finish() +
                     (view.joint == Joint::apart ? apart_gap / 2 : 0) * shown.fixed_pipe().axis;
  if (close) view.goal.distance = weld_distance / std::min(view.goal.aspect, 1.0);
  if (view.joint != Joint::cut) return;
  view.goal.target.y = 0.25;
  view.goal.yaw_deg = 17;
  view.goal.pitch_deg = shown.is_yard ? 50 : cut_lean_deg - 6;  // In the yard, over the row in front.
}

Bounds lift_bounds(const lift::Setup& setup, double shortening) {
  double top = 3;
  for (const lift::Support& support : setup.supports) top = std::max(top, support.height_m);
  const glm::dvec3 scale = lift_scale(setup, shortening);
  return {glm::dvec3(0, lift::ground_level(setup), 0) * scale,
          glm::dvec3(lift::length_of(setup), 1.12 * (top + setup.sling_length_m), 0) * scale};
}

void suit_to_stalk(View& view, const lift::Setup& setup) {
  view.lift_shortening = std::clamp(
      std::round(lift::length_of(setup) * lift_scale(setup, 1).x / drawn_stalk_length), 1.0, 1000.0);
  view.frame(lift_bounds(setup, view.lift_shortening));
}

}  // namespace pipefit
