#include <fmt/ranges.h>

#include "ui/panels/viewport/viewport_overlay.hpp"
#include "ui/panels/widgets.hpp"

namespace pipefit {
namespace {

void factor_slider(Ui& ui, const std::string& command, std::string_view title, double factor, float most) {
  auto value = static_cast<float>(factor);
  ImGui::SetNextItemWidth(px(210));
  if (slider(ui, command, value, {1, std::max(most, value)}, fmt::format("{}{:.0f}", title, value), true))
    ui.issue(command, std::round(value));
  hint(ui.commands.find(command).help + "; 1 is true scale.");
}

void draw_camera_menu(Ui& ui) {
  const View& view = ui.view;
  const bool fitting = view.mode == Mode::fit_up;
  if (fitting) menu_item(ui, "Near the weld", {"frame"});
  menu_item(ui, "Everything", {"frame-all"});
  if (fitting) menu_item(ui, "Laid out in a yard", {"fold"}, true, view.folded);
  ImGui::Separator();
  for (const auto& [title, side] : {std::pair{"From along the string", "along"},
                                    {"From the side", "side"},
                                    {"From the end", "end"},
                                    {"From above", "top"}})
    menu_item(ui, title, {"look", side});
  menu_item(ui, "Without perspective", {"orthographic"}, true, view.goal.orthographic);
  ImGui::Separator();
  menu_item(ui, "Circle round", {"turntable"}, true, view.glide == Glide::turntable);
  if (fitting) menu_item(ui, "Ride down the bore", {"ride"}, true, view.glide == Glide::ride);
  if (fitting) menu_item(ui, "Play the assembly", {"assemble"}, true, view.assembled.has_value());
  ImGui::Separator();
  if (!fitting) menu_item(ui, "Colours up to yield", {"stress-to-yield"}, true, view.stress_to_yield);
  if (fitting) factor_slider(ui, "exaggerate", "deviations ×", view.scale.exaggeration, 200);
  factor_slider(ui, "shorten", "length ÷", fitting ? view.scale.shortening : view.lift_shortening, 100);
}

/// Returns its bottom.
float draw_toolbar(Ui& ui, const Rect& area) {
  const View& view = ui.view;
  ImGui::SetCursorScreenPos(im(area.low + px(8, 8)));
  menu_button(ui, "Camera", [&] { draw_camera_menu(ui); });
  ImGui::SameLine(0, px(12));
  if (view.mode == Mode::lift)
    segments(ui, "tool", tool_names, static_cast<std::size_t>(view.tool),
             std::array<std::string_view, 5>{"Drag", "+ Skid", "+ Hook", "+ Clamp", "Remove"});
  else
    segments(ui, "joint", joint_names, static_cast<std::size_t>(view.joint),
             std::array<std::string_view, 3>{"Closed", "Apart", "Cut"});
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
    ImGui::SetCursorScreenPos({area.high.x - px(54 + corner_width), area.low.y + px(8)});
    button(ui, "Next", {"next-failing"}, px(46));
    Tags(ui, area).add(last_item().at(0, 0.5F) - px(3, 0), {1, 0.5F}, trouble_text(shown), theme::fail,
                       Face::strong);
  }
}

void draw_timeline(Ui& ui, const Rect& area) {
  const auto welds = static_cast<float>(ui.display.string().welds.size());
  auto made = static_cast<float>(*ui.view.assembled);
  ImGui::SetCursorScreenPos(im(area.at(0, 1) + px(8, -100)));
  button(ui, ui.view.assembly_waits ? "Play" : "Hold", {"pause"}, px(50));
  ImGui::SameLine();
  ImGui::SetNextItemWidth(std::max(area.width() - px(72), px(40)));
  if (slider(ui, "timeline", made, {0, welds}, ui.display.string().title(ui.display.string().lead)))
    ui.issue("assemble-at", made);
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
  if (ui.job.is_held()) return "The crew holds this plan, so turning a weld is only a trial.";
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
    if (ui.view.assembled) draw_timeline(ui, area);
  }
  if (has_controls(ui, area) || !ui.view.has_chrome) draw_count(ui, area, top);
  for (const auto& [name, rect] : ui.places)
    if (rect.overlaps(area) && name != "handle" && !ui.has_open_list) ui.labels.push_back({"", rect});
  return top;
}

void draw_advice(Ui& ui, const Rect& area, float top) {
  if (has_controls(ui, area))
    Tags(ui, area).add(glm::vec2(area.low.x + px(8), top), {0, 0}, std::string(advice(ui)), theme::dim);
}

}  // namespace pipefit
