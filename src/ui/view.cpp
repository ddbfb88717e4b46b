#include "ui/view.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "scene/lift_mesh.hpp"

namespace pipefit {
namespace {

constexpr double apart_gap = 0.85;
constexpr double weld_distance = 9.2;
constexpr double drawn_stalk_length = 110;  ///< Radii: long enough to look like a stalk, short enough to see.
constexpr double easing_per_second = 11;

/// The pipe comes in, then turns from rotation 0 to its mark, then closes.
Arrangement stage_assembly(ShownString& shown, const Lot& lot, double assembled, bool folded) {
  shown.lead = std::min(static_cast<std::size_t>(assembled), shown.welds.size() - 1);
  const double phase = assembled - static_cast<double>(shown.lead);
  Weld& weld = shown.welds[shown.lead];
  const double rotation = std::remainder(rotation_deg(weld.fit.step, lot.points), 360);
  weld.fit = fit_at(lot.profile(weld.fixed), lot.profile(weld.loose),
                    step_for_rotation(rotation * glm::smoothstep(0.25, 0.8, phase), lot.points));
  return {folded, shown.lead,
          6 * (1 - glm::smoothstep(0.0, 0.3, phase)) + 0.5 * (1 - glm::smoothstep(0.8, 0.95, phase))};
}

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

void MatrixView::clamp(std::uint32_t ends) {
  zoom = std::clamp(zoom, 1.0, std::max(ends / 3.0, 1.0));
  centre = glm::clamp(centre, 0.5 / zoom, 1 - 0.5 / zoom);
}

void View::frame(const Bounds& bounds) {
  goal.frame(bounds);
  framed.emplace(bounds, goal);
}

void View::set_aspect(double aspect) {
  const bool reframe = framed && framed->second == goal && aspect != goal.aspect;
  const bool arrived = camera == goal;
  camera.aspect = goal.aspect = aspect;
  if (reframe) frame(Bounds(framed->first));
  if (arrived) camera = goal;
}

void View::show(Tab which) {
  tab = which;
  PaneState& details = pane(Pane::details);
  details = {true, std::max(details.size, which == Tab::welds ? 0.0F : which == Tab::race ? 170.0F : 230.0F)};
}

bool View::is_selected(std::uint32_t weld) const {
  return !trial && std::ranges::find(selected, weld) != selected.end();
}

double ShownString::worst_deg(const Lot& lot) const {
  const std::uint32_t sample =
      worst_sample(lot.profile(weld().fixed), lot.profile(weld().loose), weld().fit.step);
  return layout.pipes[lead].roll_deg + 360.0 * sample / lot.points;
}

std::uint32_t worst_weld(const Plan& plan) {
  const auto worst = std::ranges::max_element(plan.welds, {}, [](const Weld& weld) { return weld.fit.hilo; });
  return static_cast<std::uint32_t>(worst - plan.welds.begin());
}

ShownString shown_string(const JobState& job, const View& view) {
  if (!view.trial && job.plan() == nullptr) return {};
  ShownString shown =
      view.trial ? ShownString{{*view.trial}, 0} : ShownString{job.plan()->welds, view.selected.back()};
  Arrangement arrangement{view.folded, shown.lead, view.gap};
  if (view.assembled) arrangement = stage_assembly(shown, *job.lot(), *view.assembled, view.folded);
  shown.layout = lay_out(*job.lot(), shown.welds, view.assembled ? shown.lead + 1 : shown.welds.size(),
                         view.scale, arrangement);
  return shown;
}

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

void Follower::follow(View& view, const JobState& job, const LiftJob& lift) {
  follow_string(view, job);
  const double length = lift.standing() ? lift::length_of(lift.standing()->planned.setup) : 0;
  if (std::exchange(stalk_length_m_, length) != length && length > 0 && view.mode == Mode::lift)
    suit_to_stalk(view, lift.standing()->planned.setup);
}

void Follower::follow_string(View& view, const JobState& job) {
  if (std::exchange(lot_revision_, job.lot_revision) != job.lot_revision) {
    view.scale = Scale::suited_to(*job.lot());
    view.matrix = {.order = view.matrix.order, .marks = view.matrix.marks};
    view.trial.reset();
    has_looked_ = false;
    if (view.tab == Tab::scans) view.tab = Tab::welds;
    if (!job.recipe && !job.project->prepared->notes.empty()) view.show(Tab::scans);
  }
  const bool racing = job.activity == "Racing";
  if (!std::exchange(was_racing_, racing) && racing) {
    view.show(Tab::race);
    view.matrix.zoom = 1;
    view.matrix.centre = glm::dvec2(0.5);
  }
  const Plan* plan = job.plan();
  bool aim = false;
  if (std::exchange(plan_revision_, job.plan_revision) != job.plan_revision) {
    view.assembled.reset();
    std::erase_if(view.selected,
                  [&](std::uint32_t weld) { return plan == nullptr || weld >= plan->welds.size(); });
    aim = view.selected.empty();
    if (aim) view.selected = {plan == nullptr ? 0 : static_cast<std::uint32_t>(plan->welds.size() - 1)};
  }
  if (std::exchange(sort_revision_, job.sort_revision) != job.sort_revision) {
    view.pipe.reset();
    if (plan != nullptr) {
      view.selected = {worst_weld(*plan)};
      view.trial.reset();
      aim = true;
    }
  }
  // With no plan in sight, show the first two pipes.
  if (job.lot() != nullptr && plan == nullptr && !view.trial &&
      (job.activity.empty() || job.lot()->pipes() > 1000)) {
    view.trial = Weld{{1}, {2}, best_fit(job.lot()->profile({1}), job.lot()->profile({2}))};
    aim = true;
  }
  if (!aim || view.mode != Mode::fit_up) return;
  if (!has_looked_) {
    // Look along the longer part of the string.
    view.goal.yaw_deg = plan != nullptr && view.selected.back() < plan->welds.size() / 8 ? -opening_angles.x
                                                                                         : opening_angles.x;
    view.goal.pitch_deg = opening_angles.y;
  }
  aim_at_weld(view, job, !has_looked_);
  has_looked_ = plan != nullptr;
  view.camera = view.goal;
}

}  // namespace pipefit
