#include "ui/view/framing.hpp"

#include <algorithm>
#include <cmath>

#include "scene/lift_mesh.hpp"
#include "ui/view/shown_string.hpp"

namespace pipefit {
namespace {

constexpr double apart_gap = 0.85;
constexpr double weld_distance = 9.2;
constexpr double drawn_stalk_length = 110;  ///< Radii: long enough to look like a stalk, short enough to see.
constexpr double easing_per_second = 11;

/// The first welds are slow enough to follow; then the pace rises, so that any string takes about 20 s.
void advance_assembly(View& view, const JobState& job, double seconds) {
  const auto welds = static_cast<double>(job.plan()->welds.size());
  const double made = *view.assembled;
  const double pace = 0.5 + std::max(made - 2, 0.0) * std::log(welds + 1) / 12;
  view.assembled = made + pace * seconds;
  view.selected = {static_cast<std::uint32_t>(std::min(*view.assembled, welds - 1))};
  if (*view.assembled >= welds) view.assembled.reset();
  if (view.folded) return;
  aim_at_weld(view, job, false);
  view.goal.distance = std::max(view.goal.distance, std::min(2 * pace, 400.0));
}

}  // namespace

bool animate(View& view, const JobState& job, double seconds, bool at_once) {
  const double share = at_once ? 1 : 1 - std::exp(-easing_per_second * seconds);
  const double gap = view.joint == Joint::apart ? apart_gap : 0;
  view.gap = std::abs(gap - view.gap) * (1 - share) < 2e-3 ? gap : glm::mix(view.gap, gap, share);
  if (view.assembled) advance_assembly(view, job, seconds);
  view.camera.ease_to(view.goal, share);
  return view.assembled || view.gap != gap || view.camera != view.goal;
}

void aim_at_weld(View& view, const JobState& job, bool close) {
  const ShownString shown = shown_string(job, view);
  if (shown.welds.empty() || view.mode != Mode::fit_up) return;
  view.goal.target = shown.layout.pipes[shown.lead].finish() +
                     glm::dvec3(view.joint == Joint::apart ? apart_gap / 2 : 0, 0, 0);
  view.cut_deg = shown.worst_deg(*job.lot());
  if (close) view.goal.distance = weld_distance / std::min(view.goal.aspect, 1.0);
  if (view.joint != Joint::cut) return;
  // Look into the cut from above, a little from one side.
  glm::dvec3 normal = radial(view.cut_deg + 90);
  if (normal.y < 0) normal = -normal;
  view.goal.yaw_deg = normal.z < 0 ? 164 : 16;
  view.goal.pitch_deg = std::clamp(glm::degrees(std::asin(normal.y)), 12.0, 78.0);
}

Bounds lift_bounds(const lift::Setup& setup, double shortening) {
  double top = 3;
  for (const lift::Support& support : setup.supports) top = std::max(top, support.height_m);
  const glm::dvec3 scale = lift_scale(setup, shortening);
  return {glm::dvec3(0, lift::ground_level(setup), 0) * scale,
          glm::dvec3(lift::length_of(setup), top + setup.sling_length_m, 0) * scale};
}

void suit_to_stalk(View& view, const lift::Setup& setup) {
  view.lift_shortening = std::clamp(
      std::round(lift::length_of(setup) * lift_scale(setup, 1).x / drawn_stalk_length), 1.0, 1000.0);
  view.frame(lift_bounds(setup, view.lift_shortening));
}

}  // namespace pipefit
