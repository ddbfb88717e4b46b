#include "report/phrases.hpp"
#include "ui/panels/viewport/viewport_overlay.hpp"

namespace pipefit {
namespace {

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

}  // namespace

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

}  // namespace pipefit
