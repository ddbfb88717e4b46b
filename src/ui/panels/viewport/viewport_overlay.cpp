#include "ui/panels/viewport/viewport_overlay.hpp"

#include <algorithm>

#include "core/wall.hpp"
#include "report/phrases.hpp"
#include "ui/panels/marks.hpp"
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
    if (std::ranges::any_of(taken_, [&](const Rect& other) { return other.overlaps(rect.inset(-px(2, 2))); }))
      return false;
    taken_.push_back(rect);
    draw::tag(*at, align, text, colour, face);
    return true;
  }

 private:
  Rect area_;
  std::vector<Rect> taken_;
};

/// With more, the pins would hide the rings that say the same.
constexpr std::size_t most_pins = 60;

struct PinnedWeld {
  std::size_t weld;
  glm::vec2 at;
  Rgba colour;
};

std::string stalk_label(const Report& report, const Stalk& stalk, bool in_brief) {
  const auto number = &stalk - report.string().stalks.data() + 1;
  if (in_brief || stalk.count < 2) return fmt::format("Stalk {}", number);
  return fmt::format("Stalk {}, {:.0f} m\nwelds {} to {}", number, report.length_m(stalk),
                     report.welds[stalk.first].tag.text(),
                     report.welds[stalk.first + stalk.count - 2].tag.text());
}

/// A pin on every distant weld that fails, is changed or is selected.
void draw_pins(const Ui& ui, const Rect& area, Tags& tags) {
  const ShownString& shown = ui.display.string();
  std::array<std::vector<PinnedWeld>, 3> kinds;  // Selected, failing, changed.
  for (std::size_t at = 0; at + 1 < shown.layout.pipes.size(); ++at) {
    const bool fails = shown.shares[at] >= 1,
               is_selected = ui.view.is_selected(static_cast<std::uint32_t>(at));
    if (!fails && !is_selected && !shown.row_at(at).changed) continue;
    const glm::dvec3 top = shown.layout.weld_centre(at) + glm::dvec3(0, 1.1, 0);
    const auto place = to_window(area, ui.view.camera, top);
    if (place && area.contains(*place) &&
        radius_on_screen(area, ui.view.camera, top) < px(is_selected ? 13 : 40))
      kinds.at(is_selected ? 0
               : fails     ? 1
                           : 2)
          .push_back({at, *place,
                      fails         ? rgb(0xFF4A3D)
                      : is_selected ? theme::white
                                    : theme::limit});
  }
  for (const std::vector<PinnedWeld>& pins : kinds)
    for (const auto& [weld, at, colour] : pins) {
      if (pins.size() > most_pins || ui.view.fade.done < 1) {
        if (ui.view.folded) draw::box(Rect{at, at}.inset(-px(1.5F, 1.5F)), colour);
        continue;
      }
      const glm::vec2 head = at - px(0, 14);
      draw::line(at, head, colour, 1.5F);
      draw::dot(head, 6.5F, &pins == kinds.data() ? theme::white : theme::well);
      draw::dot(head, 5, colour);
      tags.add(head - px(0, 8), {0.5F, 1},
               &pins == &kinds.back() ? shown.report->welds[weld].tag.text()
                                      : shown.title(weld) + ": " + step_phrase(shown.row_at(weld), 2),
               shown.shares[weld] >= 1 ? theme::fail : colour);
    }
}

/// The stalks, the string's ends and the racks of a folded string.
void draw_yard_labels(const Ui& ui, const Rect& area, Tags& tags) {
  const YardProps& yard = ui.display.yard();
  if (yard.rods.empty()) return;
  const ShownString& shown = ui.display.string();
  const StringLayout& layout = shown.layout;
  const Report& report = *ui.job.report;
  const auto place = [&](const glm::dvec3& point) { return to_window(area, ui.view.camera, point); };
  tags.add(place(layout.pipes.front().start + glm::dvec3(0, -1, 1.5)), {0, -0.3F}, "start", theme::pass);
  if (!ui.view.assembled)
    tags.add(place(layout.pipes.back().finish() + glm::dvec3(1, 0, 0)), {0, 0.5F}, "end", theme::pass);
  for (const auto& [at, text, colour] : yard.racks) tags.add(place(at), {0, 0}, text, colour);
  const Stalk* last = nullptr;
  for (std::size_t row = 0; row < layout.rows.size(); ++row) {
    const std::size_t first = layout.row_starts[row];
    const auto left = place({-1.5, 0, (layout.rows[row].low.z + layout.rows[row].high.z) / 2});
    const Stalk& stalk = *(std::ranges::upper_bound(report.string().stalks, first, {}, &Stalk::first) - 1);
    if (report.string().stalks.size() == 1 && first < shown.welds.size())
      tags.add(left, {1, 0.5F}, "weld " + shown.report->welds[first].tag.text(), theme::dim);
    else if (std::exchange(last, &stalk) != &stalk &&
             !tags.add(left, {1, 0.5F}, stalk_label(report, stalk, report.string().stalks.size() > 10),
                       theme::text))
      tags.add(left, {1, 0.5F}, stalk_label(report, stalk, true), theme::text);
  }
}

/// Arrows on the two bores where the step is greatest.
void draw_dimension(const Ui& ui, const Rect& area, Tags& tags) {
  const ShownString& shown = ui.display.string();
  const Lot& lot = *ui.job.lot();
  const Weld& weld = shown.weld();
  const std::uint32_t sample = worst_sample(lot.profile(weld.fixed), lot.profile(weld.loose), weld.step);
  const auto [inner, outer] = std::minmax(
      {ui.view.scale.drawn(lot.profile(weld.fixed)[sample]),
       ui.view.scale.drawn(lot.profile(weld.loose)[facing_sample(sample, weld.step, lot.points)])});
  const auto at = [&](double radius, double along = 0) {
    return to_window(area, ui.view.camera,
                     shown.layout.weld_centre(shown.lead) + glm::dvec3(along, 0, 0) +
                         radius * radial(shown.worst_deg(lot)))
        .value_or(area.low);
  };
  for (const auto& [radius, outward] : {std::pair{inner, -0.4}, {outer, 0.4}}) {
    draw::line(at(radius, -0.3), at(radius, 0.3), theme::white, 1.5F);
    draw::arrow(at(radius + outward), at(radius), theme::white);
  }
  tags.add(at(inner - 0.55), {0.5F, 0.5F}, fmt::format("hi-lo {:.3f} mm", shown.row.mark->hilo_mm),
           theme::white, Face::strong);
  const auto walls = WallPair::of(lot, weld.fixed, weld.loose);
  if (!walls) return;
  const std::array outsides{
      ui.view.scale.drawn_outside(lot, weld.fixed, sample),
      ui.view.scale.drawn_outside(lot, weld.loose, facing_sample(sample, weld.step, lot.points))};
  for (const double radius : outsides) draw::line(at(radius, -0.3), at(radius, 0.3), theme::limit, 1.5F);
  const WallFigures here = walls->at(sample, weld.step), most = *shown.row.mark->wall;
  glm::vec2 place = at(std::ranges::max(outsides), 0.45);
  for (const std::string& text :
       {fmt::format("outside {:.2f} mm here, {:.2f} at most", here.outside_hilo_mm, most.outside_hilo_mm),
        fmt::format("mid-wall {:.2f} mm here, {:.2f} at most", here.midwall_offset_mm,
                    most.midwall_offset_mm),
        fmt::format("SCF {:.3f} here, {:.3f} at most", here.scf, most.scf)}) {
    tags.add(place, {0, 1}, text, theme::limit);
    place.y += px(24);
  }
}

/// The paint on the fixed pipe that the loose pipe's datum line must meet, and the tape to it from the fixed
/// datum.
void draw_painted_mark(Ui& ui, const Rect& area, Tags& tags) {
  constexpr Rgba paint = rgb(0xFFE14D);
  const ShownString& shown = ui.display.string();
  const PipePose& pipe = shown.layout.pipes[shown.lead];
  const Camera& camera = ui.view.camera;
  if (!shown.row.mark || ui.view.joint == Joint::cut || ui.view.assembled ||
      radius_on_screen(area, camera, pipe.finish()) < px(30))
    return;
  const Marks marks(ui);
  const double inward = std::min(0.75, pipe.length / 3);
  const auto at = [&](std::uint32_t mark, double back) {
    const glm::dvec3 outward = radial(pipe.roll_deg + marks.degrees(mark));
    const glm::dvec3 point = pipe.finish() - glm::dvec3(back, 0, 0) +
                             ui.view.scale.drawn_outside(*ui.job.lot(), shown.weld().fixed, mark) * outward;
    return glm::dot(outward, camera.orthographic ? camera.backward() : camera.eye() - point) > 0
               ? to_window(area, camera, point)
               : std::nullopt;
  };
  const std::uint32_t stride = marks.points / 120 + 1;
  for (std::uint32_t mark = 0; mark < marks.present; mark += stride)
    if (const auto from = at(mark, inward), to = at(std::min(mark + stride, marks.present), inward);
        from && to)
      draw::line(*from, *to, theme::faded(paint, 200), 1.5F);
  const auto from = at(marks.present, 0), to = at(marks.present, 1.3 * inward);
  if (from && to) draw::line(*from, *to, paint, 5);
  const std::string text = "mark " + marks.on_tape(marks.degrees(marks.present));
  if (from && to &&
      tags.add(*to + (*to - *from) * 0.1F, {to->x < from->x ? 1 : 0, 0.5F}, text, paint, Face::strong))
    return;
  if (ui.places.contains("handle"))
    tags.add(ui.places["handle"].at(0.5F, 1) + px(0, 8), {0, 0}, text, paint, Face::strong);
}

void flag_worst_point(const Ui& ui, const Rect& area, Tags& tags) {
  const ShownString& shown = ui.display.string();
  const Camera& camera = ui.view.camera;
  const glm::dvec3 axis = shown.layout.pipes[shown.lead].finish();
  const auto point = to_window(area, camera, shown.worst_point(*ui.job.lot(), ui.view.scale));
  const auto centre = to_window(area, camera, axis);
  if (!point || !centre) return;

  const float rise = std::clamp(1.95F * radius_on_screen(area, camera, axis), px(26),
                                std::max(centre->y - area.low.y - px(96), px(26)));
  const glm::vec2 foot(point->x, std::min(centre->y - rise, point->y - px(20)));
  const Rgba colour = shown.row.passes() ? theme::pass : theme::fail;
  const std::string name = shown.title(shown.lead);
  const std::string text = fmt::format("{}: {}{}", name,
                                       !shown.row.mark             ? ""
                                       : shown.row.measures_over() ? "gauged "
                                                                   : "worst step ",
                                       shown.row.mark && !shown.row.measures_over()
                                           ? fmt::format("{:.3f} mm", shown.row.mark->hilo_mm)
                                           : step_phrase(shown.row));
  if (!tags.add(foot, {0.5F, 1}, text, colour, Face::strong) || !shown.row.mark) return;
  if (ui.view.joint == Joint::cut && radius_on_screen(area, camera, axis) > px(30))
    return draw_dimension(ui, area, tags);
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

void draw_string_labels(Ui& ui, const Rect& area) {
  const ShownString& shown = ui.display.string();
  if (shown.welds.empty()) return;
  Tags tags(area);
  if (ui.view.glide == Glide::ride) return;
  draw_yard_labels(ui, area, tags);
  if (radius_on_screen(area, ui.view.camera, shown.layout.pipes[shown.lead].finish()) >= px(13))
    flag_worst_point(ui, area, tags);
  draw_painted_mark(ui, area, tags);
  draw_pins(ui, area, tags);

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
             shown.report->welds[at].tag.text() + ": " + step_phrase(shown.row_at(at), 2),
             shown.shares[at] >= 1                                 ? theme::fail
             : ui.view.is_selected(static_cast<std::uint32_t>(at)) ? theme::white
                                                                   : theme::dim);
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
               fmt::format("{:.1f} kN", statics.supports[at].load_n / 1000), hook ? theme::limit : theme::dim,
               hook ? Face::strong : Face::small);
  }
}

}  // namespace pipefit
