#include "ui/panels/viewport/viewport_overlay.hpp"

#include <fmt/ranges.h>
#include <algorithm>

#include "report/phrases.hpp"
#include "ui/panels/marks.hpp"

namespace pipefit {
namespace {

/// The tape from the fixed pipe's datum to its painted mark, which the loose pipe's datum line must meet.
void draw_tape(Ui& ui, Tags& tags) {
  constexpr Rgba paint = rgb(0xFFE14D);
  const ShownString& shown = ui.display.string();
  const PipePose& pipe = shown.fixed_pipe();
  const Camera& camera = ui.view.camera;
  if (!shown.row.mark || shown.is_cut || ui.view.assembled || tags.radius_at(pipe.finish()) < px(30)) return;
  const Marks marks(ui);
  const double inward = std::min(0.7, pipe.length / 3);
  const auto at = [&](std::uint32_t mark, double back) {
    const glm::dvec3 outward = pipe.radial(pipe.roll_deg + marks.degrees(mark));
    const glm::dvec3 point =
        pipe.finish() - back * pipe.axis +
        ui.view.scale.drawn_outside(*ui.job.lot(), shown.weld().fixed, mark, shown.centre_mm) * outward;
    return glm::dot(outward, camera.orthographic ? camera.backward() : camera.eye() - point) > 0
               ? tags.place(point)
               : std::nullopt;
  };
  const std::uint32_t stride = marks.points / 60 + 1;
  for (std::uint32_t mark = 0; mark < marks.present; mark += stride)
    if (const auto from = at(mark, inward), to = at(std::min(mark + stride, marks.present), inward);
        from && to)
      draw::line(*from, *to, theme::faded(paint, 170), 1.2F);
  const auto from = at(marks.present, 0), to = at(marks.present, 1.5 * inward);
  const std::string text = "mark " + mark_phrase(marks.tape, marks.degrees(marks.present));
  if (from && to && tags.add(to, {to->x < from->x ? 1 : 0, 0.5F}, text, paint, Face::strong)) return;
  if (ui.places.contains("handle"))
    tags.add(ui.places["handle"].at(0.5F, 1) + px(0, 8), {0, 0}, text, paint, Face::strong);
}

/// The worst point is on the fixed end's face, so it shows only from in front, and through the gap.
bool is_hidden(const ShownString& shown, const View& view, const glm::dvec3& point) {
  const PipePose& pipe = shown.fixed_pipe();
  const glm::dvec3 sight = view.camera.orthographic ? view.camera.backward() : view.camera.eye() - point;
  const double gap = glm::distance(pipe.finish(), shown.layout.pipes[shown.lead + 1].start),
               ahead = glm::dot(sight, pipe.axis);
  if (ahead <= 1e-6) return true;
  const glm::dvec3 passing = point + gap / ahead * sight - shown.layout.pipes[shown.lead + 1].start;
  return glm::length(passing) < 1 + view.scale.drawn_wall();
}

/// Where the flag's line ends: on the worst point if that is in sight, or else on the band outside it. If
/// that is on the far side, there is none.
std::optional<glm::dvec3> flagged_point(const Ui& ui) {
  const ShownString& shown = ui.display.string();
  const Lot& lot = *ui.job.lot();
  const glm::dvec3 worst = shown.worst_point(lot, ui.view.scale),
                   outward = shown.fixed_pipe().radial(shown.worst_deg(lot));
  if (shown.is_cut || !is_hidden(shown, ui.view, worst)) return worst;
  const Camera& camera = ui.view.camera;
  if (glm::dot(outward, camera.orthographic ? camera.backward() : camera.eye() - worst) < 0)
    return std::nullopt;
  return worst + ui.view.scale.drawn_wall() * outward - 0.15 * shown.fixed_pipe().axis;
}

void flag_worst_point(const Ui& ui, Tags& tags) {
  const ShownString& shown = ui.display.string();
  const glm::dvec3 axis = shown.fixed_pipe().finish();
  const std::optional<glm::dvec3> worst = flagged_point(ui);
  const auto point = tags.place(worst.value_or(axis + glm::dvec3(0, 1.1, 0))),
             centre = to_window(tags.area(), ui.view.camera, axis);
  if (!point || !centre || tags.radius_at(axis) < px(13)) return;
  const bool is_dimensioned = shown.is_cut && shown.row.mark && tags.radius_at(axis) > px(30);
  if (is_dimensioned) draw_true_section(ui, tags);

  const float rise = std::clamp(1.7F * tags.radius_at(axis), px(26),
                                std::max(centre->y - tags.area().low.y - px(96), px(26)));
  const glm::vec2 foot(point->x, std::min(centre->y - rise, point->y - px(20)));
  const std::string text = fmt::format("{}: {}{}", shown.title(shown.lead),
                                       !shown.row.mark             ? ""
                                       : shown.row.measures_over() ? "gauged "
                                                                   : "worst step ",
                                       shown.row.mark && !shown.row.measures_over()
                                           ? hilo_text(shown.row.mark->hilo_mm, shown.row.limit_mm, 3) + " mm"
                                           : step_phrase(shown.row));
  const bool is_flagged =
      tags.add(foot, {0.5F, 1}, text, shown.row.passes() ? theme::pass : theme::fail, Face::strong);
  if (is_dimensioned) {
    if (is_flagged) draw::dashes(foot, glm::mix(foot, *point, 0.6F), theme::dim);
    return draw_dimension(ui, tags);
  }
  if (!is_flagged || !shown.row.mark) return;
  if (!worst) return draw::dashes(foot, *point, theme::white);
  draw::line(foot, *point, theme::white, 1.2F);
  draw::dot(*point, 4, theme::well);
  draw::dot(*point, 2.8F, theme::white);
}

/// Where the mouse is on one of the weld's plots: a spoke on the fixed end's face, dashed if that is out of
/// sight.
void draw_angle_cursor(const Ui& ui, Tags& tags) {
  if (!ui.cursor_deg) return;
  const PipePose& pipe = ui.display.string().fixed_pipe();
  const glm::dvec3 outward = pipe.radial(pipe.roll_deg + *ui.cursor_deg);
  const auto from = to_window(tags.area(), ui.view.camera, pipe.finish() + 0.8 * outward),
             to = to_window(tags.area(), ui.view.camera, pipe.finish() + 1.75 * outward);
  if (!from || !to || tags.radius_at(pipe.finish()) < px(13)) return;
  if (tags.place(pipe.finish() + 1.3 * outward))
    draw::arrow(*to, *from, theme::white);
  else
    draw::dashes(*to, *from, theme::white);
  tags.add(to, {to->x < from->x ? 1 : 0, 0.5F}, fmt::format("at {:.0f}°", *ui.cursor_deg), theme::white);
}

/// The few pipes along the string from the camera's target, and their welds.
void name_near_pipes(const Ui& ui, Tags& tags) {
  const ShownString& shown = ui.display.string();
  const std::vector<PipePose>& pipes = shown.layout.pipes;
  for (const std::ptrdiff_t offset : {0, 1, -1, 2, -2, 3, -3}) {
    const std::size_t at = ui.display.nearest_pipe() + offset;
    if (at >= pipes.size() || tags.radius_at(pipes[at].middle()) < px(13)) continue;
    // The lead weld's two pipes are named just beyond their stencils, where they are sure to be in view.
    const PipePose& pipe = pipes[at];
    const double to_weld = at == shown.lead ? 1 : at == shown.lead + 1 ? -1 : 0;
    const Rgba colour = to_weld > 0 ? theme::fixed_end : to_weld < 0 ? theme::loose_end : theme::text;
    for (const double from_middle :
         {to_weld * std::max(pipe.length / 2 - 3.9, 0.0), 0.0, -0.25 * pipe.length, 0.25 * pipe.length}) {
      const glm::dvec3 place = pipe.middle() + from_middle * pipe.axis;
      if (tags.add(tags.place(place + pipe.radial(pipe.angle_of(ui.view.camera.eye() - place))), {0.5F, 0.5F},
                   ui.job.lot()->short_name(pipe.front.pipe()), colour))
        break;
    }
    if (at == shown.lead || at + 1 == pipes.size()) continue;
    const glm::dvec3 top = shown.layout.weld_centre(at) + glm::dvec3(0, 1.1, 0);
    const std::string pinned = shown.title(at) + ":", tag = shown.report->welds[at].tag.text();
    if (std::ranges::any_of(ui.labels, [&](const Label& label) {
          return label.text.starts_with(pinned) || label.text == tag;
        }))
      continue;
    tags.pin(tags.place(top), tag + ": " + step_phrase(shown.row_at(at), 2),
             shown.shares[at] >= 1                                 ? theme::fail
             : ui.view.is_selected(static_cast<std::uint32_t>(at)) ? theme::white
                                                                   : theme::dim);
  }
}

}  // namespace

void draw_legend(const Ui& ui, Tags& tags) {
  const bool lifting = ui.view.mode == Mode::lift;
  const LiftDisplay* stalk = ui.display.lift();
  const Rect& area = tags.area();
  tags.add(area.at(0, 1) + px(8, -8), {0, 1}, scale_text(ui.view), theme::text);
  const Rect plate{area.high - px(196, 62), area.high - px(8, 8)};
  const std::string title = lifting ? "Bending stress" : "Step between the ends (hi-lo)";
  if ((lifting && (stalk == nullptr || !stalk->ready())) || !tags.reserve(plate, title)) return;
  const Rect bar = Rect::sized(plate.low + px(9, 23), {plate.width() - px(18), px(8)});
  draw::box(plate, theme::glass, 4);
  draw::text(plate.low + px(9, 5), {0, 0}, title, theme::text);
  if (lifting) return draw::legend(bar, stress_palette(), {0, stalk->palette_mpa()}, "MPa", -1);
  const ShownString& shown = ui.display.string();
  const float limit = shown.welds.empty() ? ui.job.limit_mm() : shown.row.limit_mm;
  draw::legend(bar, weld_palette(), {0, weld_palette_span * limit}, "mm", limit, 1 / weld_palette_span);
  const Folding& folding = shown.layout.folding;
  const bool is_near = ui.view.camera.distance < 40;
  std::vector<std::string_view> keys;
  for (const auto& [applies, key] : std::initializer_list<std::pair<bool, std::string_view>>{
           {is_near && ui.display.shows_seams(), "brown: seam"},
           {is_near && ui.display.stage().sector_deg, "green: where it may lie"},
           {is_near && shown.row.awaits_machining(), "violet: to be counterbored"},
           {!is_near && !shown.changed.empty(), "amber pin: changed"},
           {!is_near && folding.rows.size() > folding.stalks.size() && shown.is_yard,
            "yellow loop: the stalk goes on"}})
    if (applies) keys.push_back(key);
  if (!keys.empty())
    tags.add(plate.at(1, 0) - px(0, 4), {1, 1}, fmt::format("{}", fmt::join(keys, "\n")), theme::dim);
}

void draw_labels(Ui& ui, Tags& tags) {
  if (ui.view.mode == Mode::lift) return draw_lift_labels(ui, tags);
  // Labels wait until the pipes that they name have come down.
  if (ui.display.string().welds.empty() || ui.view.glide == Glide::ride || ui.view.is_flying()) return;
  draw_angle_cursor(ui, tags);
  flag_worst_point(ui, tags);
  draw_tape(ui, tags);
  draw_pins(ui, tags);
  draw_yard_labels(ui, tags);
  name_near_pipes(ui, tags);
}

}  // namespace pipefit
