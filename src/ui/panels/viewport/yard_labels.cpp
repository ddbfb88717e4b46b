#include <algorithm>

#include "report/phrases.hpp"
#include "ui/panels/viewport/viewport_overlay.hpp"
#include "ui/view/yard.hpp"

namespace pipefit {
namespace {

/// With more, pins would hide the bands that say the same.
constexpr std::size_t most_pins = 60;
/// No more could find room.
constexpr std::size_t most_stalk_labels = 200;

std::string stalk_label(const Report& report, std::size_t index, bool in_brief) {
  const Stalk& stalk = report.string().stalks[index];
  if (in_brief || stalk.count < 2) return fmt::format("Stalk {}", index + 1);
  const WeldRow &first = report.welds[stalk.first], &last = report.welds[stalk.first + stalk.count - 2];
  const std::vector<double>& lengths_m = report.lot().lengths_m;
  return fmt::format("Stalk {}, {:.0f} m\nwelds {} to {}", index + 1,
                     lengths_m[first.fixed.pipe()] + last.at_m - first.at_m + lengths_m[last.loose.pipe()],
                     first.tag.text(), last.tag.text());
}

}  // namespace

/// A pin on every distant weld that is selected, fails or is changed.
void draw_pins(const Ui& ui, Tags& tags) {
  const ShownString& shown = ui.display.string();
  const std::vector<std::uint32_t> none;
  for (const std::vector<std::uint32_t>* welds :
       {ui.view.trial ? &none : &ui.view.selected, &shown.failing, &shown.changed}) {
    if (welds->size() > most_pins) continue;
    for (const std::uint32_t weld : *welds) {
      const bool is_selected = ui.view.is_selected(weld);
      if (weld + 1 >= shown.layout.pipes.size() || is_selected != (welds == &ui.view.selected)) continue;
      const glm::dvec3 top = shown.layout.weld_centre(weld) + glm::dvec3(0, 1.1, 0);
      const auto at = tags.place(top);
      if (!at || !tags.area().contains(*at) || tags.radius_at(top) >= px(is_selected ? 13 : 40) ||
          glm::distance(top, ui.view.camera.eye()) > 0.8 * ui.view.camera.haze_distance())
        continue;
      const Rgba colour = shown.shares[weld] >= 1 ? theme::fail : is_selected ? theme::white : theme::limit;
      tags.pin(at,
               welds == &shown.changed ? shown.report->welds[weld].tag.text()
                                       : shown.title(weld) + ": " + step_phrase(shown.row_at(weld), 2),
               colour);
      draw::dot(*at, 3.8F, is_selected ? theme::white : theme::well);
      draw::dot(*at, 2.6F, colour);
    }
  }
}

/// The stalks, the string's ends and the racks of a folded string.
void draw_yard_labels(const Ui& ui, Tags& tags) {
  const ShownString& shown = ui.display.string();
  if (!shown.is_yard) return;
  const StringLayout& layout = shown.layout;
  const Report& report = *ui.job.report;
  const std::size_t stalks = layout.folding.stalks.size();
  // A sign stands off the end that it names, on whichever side of the screen that is.
  const auto sign = [&](const glm::dvec3& end, const glm::dvec3& outward, const std::string& text,
                        Rgba colour) {
    return tags.add(tags.place(end + outward), {glm::dot(outward, ui.view.camera.right()) < 0 ? 1 : 0, 0.5F},
                    text, colour);
  };
  if (stalks == 1) sign(layout.pipes.front().start, {-1, 0, 0}, "start", theme::pass);

  for (const Rack& rack : shown.racks) {
    const Bounds& stack = rack.stacks.front();
    tags.add(tags.place({stack.centre().x, yard_ground_y, stack.high.z + 1}), {0.5F, 0}, rack.title,
             rack.colour);
  }
  if (stalks == 1) {
    const std::vector<YardRow>& rows = layout.folding.rows;
    const std::size_t stride = 2 * (rows.size() / 16 + 1);  // Every other row starts at the left.
    for (std::size_t at = stride; at < rows.size(); at += stride)
      if (rows[at].first + 1 < layout.pipes.size())
        sign(rows[at].start, {-3.6, 0, 0}, "from weld " + shown.report->welds[rows[at].first].tag.text(),
             theme::dim);
  }
  for (std::size_t at = 0; stalks > 1 && at < stalks; at += stalks / most_stalk_labels + 1) {
    const Bounds& stalk = layout.folding.stalks[at];
    const glm::dvec3 left(stalk.low.x, 0, stalk.centre().z), outward(stalk.size().z > 0 ? -4.5 : -1.5, 0, 0);
    if (!sign(left, outward, stalk_label(report, at, stalks > 10), theme::text))
      sign(left, outward, stalk_label(report, at, true), theme::text);
  }
  if (!ui.view.assembled)
    sign(layout.pipes.back().finish(), layout.pipes.back().axis,
         shown.report->string().is_ring() ? "the first pipe again" : "end", theme::pass);
}

}  // namespace pipefit
