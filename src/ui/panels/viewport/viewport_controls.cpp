#include "ui/panels/viewport/viewport_overlay.hpp"
#include "ui/panels/widgets.hpp"

namespace pipefit {
namespace {

void toggle(Ui& ui, const std::string& title, const std::string& command, bool on) {
  button(ui, title, {command}, 0, on ? Weight::primary : Weight::plain);
}

/// Starts a group of buttons that is about `width` wide, on a new row if this one has no room.
void start_group(const Rect& area, float width) {
  const bool fits = last_item().high.x + px(12 + width) < area.high.x;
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
    start_group(area, 34);
  } else {
    start_group(area, 144);
    segments(ui, "joint", joint_names, static_cast<std::size_t>(view.joint),
             std::array<std::string_view, 3>{"Closed", "Apart", "Cut"});
    start_group(area, 116);
    toggle(ui, "Fold", "fold", view.folded);
    ImGui::SameLine(0, px(2));
    toggle(ui, "Assemble", "assemble", view.assembled.has_value());
    start_group(area, 80);
    toggle(ui, "Weld", "frame", false);
    ImGui::SameLine(0, px(2));
  }
  toggle(ui, "All", "frame-all", false);
  return last_item().high.y;
}

void factor_slider(Ui& ui, const std::string& command, const char* format, double factor, float most) {
  auto value = static_cast<float>(factor);
  ImGui::SetNextItemWidth(px(132));
  ImGui::PushStyleColor(ImGuiCol_SliderGrab, theme::faded(theme::accent, 110));
  if (ImGui::SliderFloat(("##" + command).c_str(), &value, 1, std::max(most, value), format,
                         ImGuiSliderFlags_Logarithmic | ImGuiSliderFlags_AlwaysClamp))
    ui.issue(command, value);
  ImGui::PopStyleColor();
  ui.places[command] = last_item();
  hint(ui.commands.find(command).help + "; 1 is true scale.");
}

void draw_key(Ui& ui, const Rect& area) {
  const bool lifting = ui.view.mode == Mode::lift;
  ImGui::SetCursorScreenPos(im(area.at(0, 1) + px(8, lifting ? -29 : -55)));
  ImGui::BeginGroup();
  if (!lifting) factor_slider(ui, "exaggerate", "deviations ×%.0f", ui.view.scale.exaggeration, 200);
  factor_slider(ui, "shorten", "length ÷%.0f", lifting ? ui.view.lift_shortening : ui.view.scale.shortening,
                100);
  ImGui::EndGroup();

  const Rect plate{area.high - px(196, 62), area.high - px(8, 8)};
  const LiftDisplay* stalk = ui.display.lift();
  if (plate.low.x < area.low.x + px(146) || (lifting && (stalk == nullptr || !stalk->ready()))) return;
  const Rect bar = Rect::sized(plate.low + px(9, 23), {plate.width() - px(18), px(8)});
  draw::box(plate, theme::glass, 4);
  draw::text(plate.low + px(9, 5), {0, 0}, lifting ? "Bending stress" : "Step between the ends (hi-lo)",
             theme::text);
  if (lifting) return draw::legend(bar, stress_palette(), {0, stalk->palette_mpa()}, "MPa", -1);
  const ShownString& shown = ui.display.string();
  const float limit = shown.welds.empty() ? ui.job.limit_mm() : shown.limit_mm;
  draw::legend(bar, weld_palette(), {0, weld_palette_span * limit}, "mm", limit);
  if (const Stage& stage = ui.display.stage(); stage.shows_seams)
    draw::tag(plate.at(1, 0) - px(0, 4), {1, 1},
              stage.sector_deg ? "brown: seam   green: where it may lie" : "brown: seam", theme::dim);
}

/// A strip across the view with a text and some buttons. Returns its bottom.
float draw_banner(Ui& ui, const Rect& area, float top, const std::string& text, Rgba colour,
                  const std::vector<std::pair<std::string, Words>>& actions) {
  const float wrap = std::max(area.width() - px(36), px(40));
  const glm::vec2 size = vec(ImGui::CalcTextSize(text.c_str(), nullptr, false, wrap));
  const float height = std::min(size.y, area.height() / 2);
  const Rect plate{{area.low.x + px(8), top}, {area.high.x - px(8), top + height + px(44)}};
  draw::box(plate, theme::faded(theme::well, 240), 4);
  draw::box(Rect::sized(plate.low, {px(3), plate.height()}), colour);
  ImGui::SetCursorScreenPos(im(plate.low + px(11, 7)));
  ImGui::BeginChild(actions.back().first.c_str(), {wrap + px(10), height + px(2)});
  paragraph(text, theme::text, Face::body);
  ImGui::EndChild();
  ImGui::SetCursorScreenPos(im(plate.at(0, 1) + px(11, -29)));
  for (const auto& [title, command] : actions) {
    button(ui, title, command);
    ImGui::SameLine();
  }
  return plate.high.y + px(6);
}

std::string_view advice(const Ui& ui) {
  if (ui.view.mode == Mode::lift)
    return ui.view.tool == Tool::pull     ? "Drag the pipe and let it swing, or drag a support along it."
           : ui.view.tool == Tool::remove ? "Click a support to take it away."
                                          : "Click the pipe where the support should go.";
  if (ui.view.assembled) return "Each pipe is brought up, and turned to where its end fits best.";
  if (!ui.places.contains("handle")) return "Click a weld, then press F to go to it.";
  return "Pipe ends are never quite round. Drag the pink ring to turn the pipe and change the step.";
}

}  // namespace

void draw_viewport_controls(Ui& ui, const Rect& area) {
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
  if (ui.job.lot() != nullptr) {
    top = draw_toolbar(ui, area) + px(7);
    draw_key(ui, area);
  }
  if (ui.can_recover)
    top = draw_banner(ui, area, top, "A window closed without saving its work.", theme::limit,
                      {{"Recover it", {"recover"}}, {"Discard it", {"discard-recovery"}}});
  const Message& message = ui.view.message;
  if (message.is_error) {
    draw_banner(ui, area, top, message.text, theme::fail, {{"Dismiss", {"dismiss"}}});
  } else if (!message.text.empty() && draw::measure(message.text, Face::body).x > area.width() - px(30)) {
    draw_banner(ui, area, top, message.text, theme::pass, {{"Dismiss", {"dismiss"}}});
  } else if (!message.text.empty()) {
    draw::tag({area.low.x + px(8), top}, {0, 0}, message.text, theme::pass, Face::body);
  } else if (ui.job.lot() != nullptr && draw::measure(advice(ui)).x < area.width() - px(30)) {
    draw::tag({area.low.x + px(8), top}, {0, 0}, advice(ui), theme::dim);
  }
}

}  // namespace pipefit
