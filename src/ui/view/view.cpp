#include "ui/view/view.hpp"

#include <algorithm>
#include <utility>

namespace pipefit {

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
  details = {true, std::max(details.size, which == Tab::welds ? 0.0F : which == Tab::rack ? 170.0F : 250.0F)};
}

void View::open(Dialog next) {
  const bool stays_behind = next < Dialog::help && (dialog == Dialog::rules || dialog == Dialog::reading ||
                                                    dialog == Dialog::papers || dialog == Dialog::changes);
  const Dialog last = std::exchange(behind, stays_behind && next != Dialog::none ? dialog : Dialog::none);
  dialog = next == Dialog::none ? last : next;
}

void View::come_to_rest() {
  assembled.reset();
  flight.reset();
  if (glide == Glide::ride) {
    goal.yaw_deg = opening_angles.x;
    goal.pitch_deg = opening_angles.y;
    glide = Glide::none;
  }
}

bool View::is_selected(std::uint32_t weld) const {
  return !trial && std::ranges::find(selected, weld) != selected.end();
}

std::string scale_text(const View& view) {
  const bool lifting = view.mode == Mode::lift;
  return fmt::format("deviations ×{:g}  ·  length ÷{:g}", lifting ? 1 : view.scale.exaggeration,
                     lifting ? view.lift_shortening : view.scale.shortening);
}

}  // namespace pipefit
