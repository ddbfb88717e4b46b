#include "ui/panels/viewport/ring_handle.hpp"

namespace pipefit {

namespace {

constexpr double handle_clearance = 0.42;  ///< Beyond the pipe's mean outside radius.

}  // namespace

std::optional<RingHandle> RingHandle::of(const Ui& ui, const Rect& area) {
  const ShownString& shown = ui.display.string();
  if (ui.view.mode != Mode::fit_up || shown.welds.empty() || ui.view.assembled) return std::nullopt;
  if (!shown.can_turn || ui.view.is_flying() || ui.view.glide == Glide::ride) return std::nullopt;
  const PipePose& loose = shown.layout.pipes[shown.lead + 1];
  // It stays by the weld when the pipe has drawn back for a view of the end.
  const glm::dvec3 start = ui.view.gap > 1 && !shown.is_yard ? shown.fixed_pipe().finish() : loose.start;
  const glm::dvec3 centre = start + std::min(shown.is_cut ? 2.5 : 0.9, loose.length / 2) * loose.axis;
  const Lot& lot = *ui.job.lot();
  double radius = handle_clearance;
  for (std::uint32_t sample = 0; sample < lot.points; ++sample)
    radius += ui.view.scale.drawn_outside(lot, shown.weld().loose, sample, shown.centre_mm) / lot.points;
  const Camera& camera = ui.view.camera;
  if (radius_on_screen(area, camera, centre) < px(14) ||
      glm::dot(camera.eye() - centre, camera.backward()) < 2 * radius)
    return std::nullopt;
  return RingHandle(area, camera, centre, radius, loose);
}

glm::vec2 RingHandle::at(double angle_deg, double beyond) const {
  return to_window(area_, camera_, centre_ + (radius_ + beyond) * pipe_.radial(angle_deg))
      .value_or(area_.low);
}

bool RingHandle::is_behind_pipe(double angle_deg) const {
  const glm::dvec3 outward = radius_ * pipe_.radial(angle_deg);
  const glm::dvec3 sight =
      (camera_.orthographic ? camera_.backward() : camera_.eye() - centre_ - outward) * glm::dvec3(0, 1, 1);
  return glm::dot(pipe_.start - centre_, pipe_.axis) < 0 && glm::dot(sight, outward) < -1e-6 &&
         glm::length(glm::cross(outward, sight)) < (radius_ - handle_clearance) * glm::length(sight);
}

std::optional<double> RingHandle::grab(glm::vec2 point) const {
  if (glm::distance(point, knob()) < px(11)) return pipe_.roll_deg;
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

void RingHandle::draw_arc(double from_deg, double to_deg, double beyond, Rgba colour, float thickness) const {
  const int parts = static_cast<int>((to_deg - from_deg) / 3) + 1;
  std::vector<glm::vec2> run;
  for (int part = 0; part <= parts; ++part) {
    const double angle = glm::mix(from_deg, to_deg, static_cast<double>(part) / parts);
    const bool hidden = is_behind_pipe(angle);
    if (!hidden) run.push_back(at(angle, beyond));
    if (!hidden && part < parts) continue;
    draw::curve(run, colour, thickness);
    run.clear();
  }
}

void RingHandle::draw(const Marks& marks, bool lit) const {
  const double datum_deg = pipe_.roll_deg - marks.degrees(marks.present);  // The fixed end's.
  const bool has_room = radius_on_screen(area_, camera_, centre_) > px(50);
  for (int degrees = 0; degrees < 360; degrees += has_room ? 10 : 30) {
    if (is_behind_pipe(datum_deg + degrees)) continue;
    draw::line(at(datum_deg + degrees), at(datum_deg + degrees, degrees % 30 == 0 ? 0.12 : 0.06),
               theme::faded(theme::loose_end, 200));
  }
  draw_arc(0, 360, 0, lit ? theme::white : theme::loose_end, lit ? 3.5F : 2.2F);
  marks.each_run([&](std::uint32_t mark) { return marks.passes(mark); },
                 [&](std::uint32_t first, std::uint32_t last) {
                   const double half_step = marks.degrees(1) / 2;
                   draw_arc(datum_deg + marks.degrees(first) - half_step,
                            datum_deg + marks.degrees(last) - half_step, 0, theme::pass, 7);
                 });
  if (const double best = datum_deg + marks.degrees(marks.curves->best); !is_behind_pipe(best))
    draw::arrow(at(best, 0.34), at(best, 0.07), theme::pass);
  const std::uint32_t alpha = is_behind_pipe(pipe_.roll_deg) ? 110 : 255;
  draw::dot(knob(), 8, theme::faded(theme::well, alpha));
  draw::dot(knob(), 6.5F, theme::faded(lit ? theme::white : theme::loose_end, alpha));
}

void RingHandle::draw_degrees(const Marks& marks, Tags& tags) const {
  for (int degrees = 0; degrees < 360 && tags.radius_at(centre_) > px(50); degrees += 90) {
    const double angle = pipe_.roll_deg - marks.degrees(marks.present) + degrees;
    const std::string text = fmt::format("{}°", degrees);
    if (!is_behind_pipe(angle) &&
        tags.reserve(draw::tag_rect(at(angle, 0.28), {0.5F, 0.5F}, text).inset(px(6, 3)), text))
      draw::text(at(angle, 0.28), {0.5F, 0.5F}, text, theme::loose_end);
  }
}

}  // namespace pipefit
