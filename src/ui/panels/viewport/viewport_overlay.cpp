#include "ui/panels/viewport/viewport_overlay.hpp"

#include <algorithm>

#include "ui/panels/widgets.hpp"

namespace pipefit {
namespace {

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

void flag_worst_point(const Ui& ui, const Rect& area, Tags& tags) {
  const ShownString& shown = ui.display.string();
  const Weld& weld = shown.weld();
  const Camera& camera = ui.view.camera;
  const glm::dvec3 axis = shown.layout.pipes[shown.lead].finish();
  const auto point = to_window(area, camera, shown.worst_point(*ui.job.lot(), ui.view.scale));
  const auto centre = to_window(area, camera, axis);
  if (!point || !centre) return;

  const float rise = std::clamp(1.95F * radius_on_screen(area, camera, axis), px(26),
                                std::max(centre->y - area.low.y - px(96), px(26)));
  const glm::vec2 foot(point->x, std::min(centre->y - rise, point->y - px(20)));
  const Rgba colour = shown.passes() ? theme::pass : theme::fail;
  const std::string name = ui.view.trial ? "Trial" : fmt::format("Weld {}", shown.lead + 1);
  if (!tags.add(foot, {0.5F, 1}, fmt::format("{}: worst step {:.3f} mm", name, weld.fit.hilo), colour,
                Face::strong))
    return;
  const bool hidden = ui.worst_is_hidden;
  if (hidden)
    draw::dashes(foot, *point, theme::white);
  else
    draw::line(foot, *point, theme::white, 1.2F);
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

float radius_on_screen(const Rect& area, const Camera& camera, const glm::dvec3& point) {
  const double range = camera.orthographic ? camera.distance : glm::distance(camera.eye(), point);
  return static_cast<float>(area.height() / 2 / camera.half_height() * camera.distance / range);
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
  if (stalk == nullptr || !stalk->ready() || !ui.lift.at_rest()) return;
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
  const auto& [planned, statics] = *ui.lift.at_rest();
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
