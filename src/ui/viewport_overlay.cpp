#include "ui/viewport_overlay.hpp"

#include <algorithm>

#include "ui/display.hpp"
#include "ui/widgets.hpp"

namespace pipefit {
namespace {

constexpr double handle_clearance = 0.42;  ///< Beyond the pipe's mean outside radius.

/// Places tags so that none hides another or leaves the view.
class Tags {
 public:
  explicit Tags(const Rect& area) : area_{area.low + px(0, 58), area.high - px(0, 40)} {}

  bool add(std::optional<glm::vec2> at, glm::vec2 align, const std::string& text, Rgba colour,
           Face face = Face::small) {
    if (!at) return false;
    const Rect rect = draw::tag_rect(*at, align, text, face);
    if (!area_.contains(rect.low) || !area_.contains(rect.high)) return false;
    if (std::ranges::any_of(taken_, [&](const Rect& other) { return other.overlaps(rect.inset(-px(3, 3))); }))
      return false;
    taken_.push_back(rect);
    draw::tag(*at, align, text, colour, face);
    return true;
  }

 private:
  Rect area_;
  std::vector<Rect> taken_;
};

/// The size on the screen of one radius at `point`.
float radius_on_screen(const Rect& area, const Camera& camera, const glm::dvec3& point) {
  const double range = camera.orthographic ? camera.distance : glm::distance(camera.eye(), point);
  return static_cast<float>(area.height() / 2 / camera.half_height() * camera.distance / range);
}

void flag_worst_point(const Ui& ui, const Rect& area, Tags& tags) {
  const ShownString& shown = ui.display.string();
  const Lot& lot = *ui.job.lot();
  const Weld& weld = shown.weld();
  const Camera& camera = ui.view.camera;
  const Profile fixed = lot.profile(weld.fixed);
  const glm::dvec3 axis = shown.layout.pipes[shown.lead].finish();
  const double radius =
      ui.view.scale.drawn(fixed[worst_sample(fixed, lot.profile(weld.loose), weld.fit.step)]);
  const glm::dvec3 worst = axis + radius * radial(shown.worst_deg(lot));
  const auto point = to_window(area, camera, worst);
  const auto centre = to_window(area, camera, axis);
  if (!point || !centre) return;

  const float rise = std::clamp(1.95F * radius_on_screen(area, camera, axis), px(26),
                                std::max(centre->y - area.low.y - px(96), px(26)));
  const glm::vec2 foot(point->x, std::min(centre->y - rise, point->y - px(20)));
  const Rgba colour = weld.fit.hilo <= ui.limit_mm() ? theme::pass : theme::fail;
  const std::string name = ui.view.trial ? "Trial" : fmt::format("Weld {}", shown.lead + 1);
  if (!tags.add(foot, {0.5F, 1}, fmt::format("{}: worst step {:.3f} mm", name, weld.fit.hilo), colour,
                Face::strong))
    return;
  const auto hit = ui.display.pick(to_screen(area, *point));
  const bool hidden =
      hit && glm::distance(camera.eye(), hit->point) < glm::distance(camera.eye(), worst) - 0.6;
  hidden ? draw::dashes(foot, *point, theme::white) : draw::line(foot, *point, theme::white, 1.2F);
  draw::dot(*point, 5, hidden ? theme::white : theme::well);
  draw::dot(*point, 3.5F, hidden ? theme::rule : theme::white);
}

}  // namespace

glm::dvec2 to_screen(const Rect& area, glm::vec2 point) {
  return (glm::dvec2(area.share_of(point)) * 2.0 - 1.0) * glm::dvec2(1, -1);
}

std::optional<glm::vec2> to_window(const Rect& area, const Camera& camera, const glm::dvec3& point) {
  const auto screen = camera.project(point);
  if (!screen || glm::length(*screen) > 50) return std::nullopt;
  return area.at(static_cast<float>(1 + screen->x) / 2, static_cast<float>(1 - screen->y) / 2);
}

std::optional<RingHandle> RingHandle::of(const Ui& ui, const Rect& area) {
  const ShownString& shown = ui.display.string();
  if (ui.view.mode != Mode::fit_up || shown.welds.empty() || ui.view.assembled) return std::nullopt;
  if (!ui.view.trial && shown.lead < ui.job.plan()->welded) return std::nullopt;
  const PipePose& loose = shown.layout.pipes[shown.lead + 1];
  const glm::dvec3 centre =
      loose.start + glm::dvec3(std::min(ui.view.joint == Joint::cut ? 2.1 : 0.9, loose.length / 2), 0, 0);
  const double radius = ui.view.scale.drawn(mean_radius(ui.job.lot()->profile(shown.weld().loose))) +
                        drawn_wall + handle_clearance;
  const Camera& camera = ui.view.camera;
  if (radius_on_screen(area, camera, centre) < px(14) ||
      glm::dot(camera.eye() - centre, camera.backward()) < 2 * radius)
    return std::nullopt;
  return RingHandle(area, camera, centre, radius, loose.roll_deg);
}

glm::vec2 RingHandle::at(double angle_deg) const {
  return to_window(area_, camera_, centre_ + radius_ * radial(angle_deg)).value_or(area_.low);
}

bool RingHandle::is_behind_pipe(double angle_deg) const {
  const glm::dvec3 outward = radius_ * radial(angle_deg);
  const glm::dvec3 sight =
      (camera_.orthographic ? camera_.backward() : camera_.eye() - centre_ - outward) * glm::dvec3(0, 1, 1);
  return glm::dot(sight, outward) < -1e-6 &&
         glm::length(glm::cross(outward, sight)) < (radius_ - handle_clearance) * glm::length(sight);
}

std::optional<double> RingHandle::grab(glm::vec2 point) const {
  if (glm::distance(point, knob()) < px(11)) return knob_deg_;
  std::optional<double> nearest;
  float least = px(8);
  for (int angle = 0; angle < 360; ++angle) {
    const float distance = glm::distance(point, at(angle));
    if (distance < least && !is_behind_pipe(angle)) std::tie(least, nearest) = std::pair(distance, angle);
  }
  return nearest;
}

double RingHandle::follow(glm::vec2 point, double from_deg) const {
  // Downhill only: the ring's far side may be as near on the screen, and must not be jumped to.
  const auto distance = [&](double angle) { return glm::distance(point, at(angle)); };
  const double stride = distance(from_deg + 0.25) < distance(from_deg) ? 0.25 : -0.25;
  while (distance(from_deg + stride) < distance(from_deg)) from_deg += stride;
  return from_deg;
}

void RingHandle::draw(bool lit) const {
  std::vector<glm::vec2> run;
  for (int angle = 0; angle <= 360; angle += 3) {
    const bool hidden = is_behind_pipe(angle);
    if (!hidden) run.push_back(at(angle));
    if (!hidden && angle < 360) continue;
    draw::curve(run, lit ? theme::white : colours::loose_end, lit ? 3.5F : 2.2F);
    run.clear();
  }
  const std::uint32_t alpha = is_behind_pipe(knob_deg_) ? 110 : 255;
  draw::dot(knob(), 8, theme::faded(theme::well, alpha));
  draw::dot(knob(), 6.5F, theme::faded(lit ? theme::white : colours::loose_end, alpha));
}

void draw_string_labels(const Ui& ui, const Rect& area) {
  const ShownString& shown = ui.display.string();
  if (shown.welds.empty()) return;
  Tags tags(area);
  flag_worst_point(ui, area, tags);

  const Camera& camera = ui.view.camera;
  const std::vector<PipePose>& pipes = shown.layout.pipes;
  const auto nearest =
      std::ranges::min_element(
          pipes, {}, [&](const PipePose& pipe) { return glm::distance(pipe.finish(), camera.target); }) -
      pipes.begin();
  for (const std::ptrdiff_t offset : {0, 1, -1, 2, -2, 3, -3, 4}) {
    const auto at = static_cast<std::size_t>(nearest + offset);
    if (at >= pipes.size() || radius_on_screen(area, camera, pipes[at].middle()) < px(13)) continue;
    // The lead weld's two pipes are named close to it, where they are sure to be in view.
    const double from_weld = std::min(pipes[at].length / 2, 2.0);
    const glm::dvec3 place = at == shown.lead       ? pipes[at].finish() - glm::dvec3(from_weld, 0, 0)
                             : at == shown.lead + 1 ? pipes[at].start + glm::dvec3(from_weld, 0, 0)
                                                    : pipes[at].middle();
    const Rgba colour = at == shown.lead       ? colours::fixed_end
                        : at == shown.lead + 1 ? colours::loose_end
                                               : theme::text;
    const glm::dvec3 to_eye = camera.eye() - place;
    const glm::dvec3 on_surface = place + radial(glm::degrees(std::atan2(to_eye.z, to_eye.y)));
    tags.add(to_window(area, camera, on_surface), {0.5F, 0.5F}, ui.job.lot()->names[pipes[at].front.pipe()],
             colour);
    if (at == shown.lead || at + 1 == pipes.size()) continue;
    tags.add(to_window(area, camera, shown.layout.weld_centre(at) + glm::dvec3(0, 1.5, 0)), {0.5F, 1},
             fmt::format("{}: {:.2f} mm", at + 1, shown.welds[at].fit.hilo),
             ui.view.is_selected(static_cast<std::uint32_t>(at)) ? theme::white : theme::dim);
  }
}

void draw_lift_labels(const Ui& ui, const Rect& area) {
  const LiftDisplay* stalk = ui.display.lift();
  if (stalk == nullptr || !stalk->ready() || !ui.lift.standing()) return;
  const auto place = [&](const glm::dvec3& metres) {
    return to_window(area, ui.view.camera, metres * stalk->scale());
  };
  Tags tags(area);
  const lift::Gap& gap = stalk->clearance().least();
  if (const auto here = place(gap.here), there = place(gap.there); here && there) {
    const Rgba colour = gap.contact() ? theme::fail : theme::pass;
    draw::line(*here, *there, colour, 1.5F);
    draw::dot(*there, gap.contact() ? 7 : 3, colour);
    tags.add(*there + px(0, 8), {0.5F, 0},
             gap.contact() ? "Contact" : fmt::format("clear by {:.2f} m", gap.distance_m), colour);
  }
  const auto& [planned, statics] = *ui.lift.standing();
  for (std::size_t at = 0; at < statics.supports.size(); ++at) {
    const lift::Support& support = planned.setup.supports[at];
    const bool hook = support.kind == lift::SupportKind::hook;
    const double y = hook ? support.height_m + planned.setup.sling_length_m + planned.setup.outside_diameter_m
                          : lift::ground_level(planned.setup);
    if (statics.supports[at].bears)
      tags.add(place({support.at_m, y, 0}), {0.5F, hook ? 1 : -0.3F},
               fmt::format("{:.1f} kN", statics.supports[at].load_n / 1000), theme::dim);
  }
}

}  // namespace pipefit
