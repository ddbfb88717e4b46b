#include <fmt/ranges.h>

#include "ui/panels/viewport/viewport_overlay.hpp"
#include "ui/panels/widgets.hpp"

namespace pipefit {
namespace {

/// Starts a group of buttons that is about `width` wide, on a new row if this one has no room.
void start_group(const Rect& area, float width) {
  const bool is_first_row = last_item().low.y < area.low.y + px(16);
  const bool fits = last_item().high.x + px(12 + width + (is_first_row ? corner_width : 0)) < area.high.x;
  if (fits)
    ImGui::SameLine(0, px(12));
  else
    ImGui::SetCursorScreenPos({area.low.x + px(8), last_item().high.y + px(4)});
}

/// Returns its bottom.
float draw_toolbar(Ui& ui, const Rect& area) {
  const View& view = ui.view;
  ImGui::SetCursorScreenPos(im(area.low + px(8, 8)));
  segments(ui, "mode", mode_names, static_cast<std::size_t>(view.mode),
           std::array<std::string_view, 2>{"Fit up", "Lift"});
  if (view.mode == Mode::lift) {
    start_group(area, 290);
    segments(ui, "tool", tool_names, static_cast<std::size_t>(view.tool),
             std::array<std::string_view, 5>{"Drag", "+ Skid", "+ Hook", "+ Clamp", "Remove"});
    start_group(area, 110);
    toggle(ui, "Up to yield", "stress-to-yield", view.stress_to_yield);
    start_group(area, 34);
  } else {
    start_group(area, 144);
    segments(ui, "joint", joint_names, static_cast<std::size_t>(view.joint),
             std::array<std::string_view, 3>{"Closed", "Apart", "Cut"});
    start_group(area, 290);
    for (const auto& [title, command, on] : {std::tuple{"Yard", "fold", view.folded},
                                             {"Assemble", "assemble", view.assembled.has_value()},
                                             {"Circle", "turntable", view.glide == Glide::turntable},
                                             {"Ride", "ride", view.glide == Glide::ride}}) {
      if (command != std::string_view("fold")) ImGui::SameLine(0, px(3));
      toggle(ui, title, command, on);
    }
    start_group(area, 80);
    button(ui, "Near", {"frame"}, 0, Weight::bare);
    ImGui::SameLine(0, px(3));
  }
  button(ui, "All", {"frame-all"}, 0, Weight::bare);
  return last_item().high.y;
}

/// Such as "3 fail, 1 awaits a scan".
std::string trouble_text(const ShownString& shown) {
  const std::size_t awaiting = shown.report->verdict.awaiting;
  const std::size_t failing = shown.failing.size() - std::min(awaiting, shown.failing.size());
  std::vector<std::string> parts;
  if (failing > 0)
    parts.push_back(grouped(static_cast<double>(failing)) + (failing == 1 ? " fails" : " fail"));
  if (awaiting > 0)
    parts.push_back(fmt::format("{} {}", awaiting,
                                awaiting > shown.report->verdict.unmarked ? "awaiting"
                                : awaiting == 1                           ? "awaits a scan"
                                                                          : "await scans"));
  return fmt::format("{}", fmt::join(parts, ", "));
}

/// How many welds fail, with the way to them; and while orders are compared, how many pass, in large figures.
void draw_count(Ui& ui, const Rect& area, float top) {
  const ShownString& shown = ui.display.string();
  if (ui.view.mode == Mode::lift || shown.report == nullptr) return;
  const std::size_t failing = shown.failing.size();
  if (ui.view.ordering || ui.view.fade.noticed_s > 0 || (ui.view.folded && !ui.view.caption.empty())) {
    const float size = std::clamp(area.height() / 13, px(20), 80.0F);
    const Rect plate = Rect::sized({area.high.x - 7 * size - px(8), top}, {7 * size, 1.65F * size});
    ui.labels.push_back({"", plate});
    draw::box(plate, theme::glass, 6);
    const float y = draw::headline(plate.at(0.5F, 0.04F), plate.width(), 0.5F * size,
                                   ui.view.is_flying() ? "Reordering…"
                                   : ui.view.ordering  ? name_in(ordering_titles, *ui.view.ordering)
                                                       : "The plan",
                                   theme::dim);
    draw::headline({plate.centre().x, y}, 0.94F * plate.width(), size,
                   fmt::format("{} of {} pass", grouped(static_cast<double>(shown.welds.size() - failing)),
                               grouped(static_cast<double>(shown.welds.size()))),
                   failing == 0 ? theme::pass : theme::fail);
  } else if (failing > 0 && ui.view.has_chrome) {
    ImGui::SetCursorScreenPos({area.high.x - px(54), top});
    button(ui, "Next", {"next-failing"}, px(46));
    Tags(ui, area).add(last_item().at(0, 0.5F) - px(3, 0), {1, 0.5F}, trouble_text(shown), theme::fail,
                       Face::strong);
  }
}

void draw_timeline(Ui& ui, const Rect& area) {
  const auto welds = static_cast<float>(ui.display.string().welds.size());
  auto made = static_cast<float>(*ui.view.assembled);
  ImGui::SetCursorScreenPos(im(area.at(0, 1) + px(8, -88)));
  button(ui, ui.view.assembly_waits ? "Play" : "Hold", {"pause"}, px(50));
  ImGui::SameLine();
  ImGui::SetNextItemWidth(std::max(area.width() - px(72), px(40)));
  if (slider(ui, "timeline", made, {0, welds}, ui.display.string().title(ui.display.string().lead)))
    ui.issue("assemble-at", made);
}

void factor_slider(Ui& ui, const std::string& command, std::string_view title, double factor, float most) {
  auto value = static_cast<float>(factor);
  ImGui::SetNextItemWidth(px(132));
  if (slider(ui, command, value, {1, std::max(most, value)}, fmt::format("{}{:.0f}", title, value), true))
    ui.issue(command, std::round(value));
  hint(ui.commands.find(command).help + "; 1 is true scale.");
}

void draw_factors(Ui& ui, const Rect& area) {
  const bool lifting = ui.view.mode == Mode::lift;
  ImGui::SetCursorScreenPos(im(area.at(0, 1) + px(8, lifting ? -29 : -55)));
  ImGui::BeginGroup();
  if (!lifting) factor_slider(ui, "exaggerate", "deviations ×", ui.view.scale.exaggeration, 200);
  factor_slider(ui, "shorten", "length ÷", lifting ? ui.view.lift_shortening : ui.view.scale.shortening, 100);
  ImGui::EndGroup();
}

std::string_view advice(const Ui& ui) {
  if (ui.view.mode == Mode::lift)
    return ui.view.tool == Tool::pull
               ? "Drag the pipe and let it swing. Drag a support along it, or a hook up and down."
           : ui.view.tool == Tool::remove ? "Click a support to take it away."
                                          : "Click the pipe where the support should go.";
  if (ui.view.assembled) return "Each pipe is brought up, and turned to where its end fits best.";
  if (ui.view.glide == Glide::ride)
    return "Down the bore: each ring is a weld, red where its step is too large.";
  if (ui.view.ordering) return "This is a preview. The plan is as it was.";
  if (!ui.places.contains("handle")) return "Double-click a weld to go to it. Right-click for more.";
  return "No end is quite round. Drag the pink ring to turn the pipe.";
}

}  // namespace

bool has_controls(const Ui& ui, const Rect& area) {
  return ui.job.lot() != nullptr && ui.view.has_chrome && area.width() > px(380) && area.height() > px(220) &&
         (ui.view.layout != Layout::matrix || ui.view.maximised);
}

float draw_viewport_controls(Ui& ui, const Rect& area) {
  if (ui.job.lot() == nullptr || ui.display.has_failed()) {
    draw::text(area.centre(), {0.5F, 0.5F},
               ui.display.has_failed()   ? "The OpenCL device has failed. The job is safe, and can be saved."
               : ui.job.activity.empty() ? "Drop scans here, or generate a lot."
                                         : ui.job.activity + "…",
               theme::dim, Face::body);
  }
  if (ui.display.has_failed()) {
    ImGui::SetCursorScreenPos(im(area.centre() + px(-50, 18)));
    button(ui, "Try again", {"redraw"}, px(100));
  }
  float top = area.low.y + px(8);
  if (ui.job.lot() == nullptr) return top;
  if (has_controls(ui, area)) {
    top = draw_toolbar(ui, area) + px(7);
    draw_factors(ui, area);
    if (ui.view.assembled) draw_timeline(ui, area);
  }
  if (has_controls(ui, area) || !ui.view.has_chrome) draw_count(ui, area, top);
  for (const auto& [name, rect] : ui.places)
    if (rect.overlaps(area) && name != "handle") ui.labels.push_back({"", rect});
  if (!ui.view.message.text.empty() || ui.can_recover)
    ui.labels.push_back({"", Rect::sized({area.low.x, top}, {area.width(), px(24)})});
  else if (has_controls(ui, area))
    Tags(ui, area).add(glm::vec2(area.low.x + px(8), top), {0, 0}, std::string(advice(ui)), theme::dim);
  return top;
}

}  // namespace pipefit
