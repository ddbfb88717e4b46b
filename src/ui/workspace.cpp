#include "ui/workspace.hpp"

#include <algorithm>
#include <utility>

#include "ui/panels/line/line_panels.hpp"
#include "ui/panels/plain_panels.hpp"
#include "ui/panels/widgets.hpp"

namespace pipefit {
namespace {

constexpr ImGuiWindowFlags still = ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse;

float gutter() {
  return std::round(px(4));
}

/// The gutter `gap` is dragged to resize a pane; `size_at` gives the pane's size for a place of the mouse.
template <typename Function>
void splitter(Ui& ui, Pane pane, const Rect& gap, const Function& size_at) {
  const std::string name = fmt::format("{} splitter", name_in(pane_names, pane));
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0, 0});
  const Region region(name.c_str(), gap, still);
  ImGui::PopStyleVar();
  surface(ui, name, gap.size());
  const bool lit = ImGui::IsItemHovered() || ImGui::IsItemActive();
  draw::box(gap, lit ? theme::accent : theme::well);
  if (lit)
    ImGui::SetMouseCursor(gap.width() < gap.height() ? ImGuiMouseCursor_ResizeEW : ImGuiMouseCursor_ResizeNS);
  if (ImGui::IsItemActive() && vec(ImGui::GetIO().MouseDelta) != glm::vec2(0))
    ui.issue("pane-size", name_in(pane_names, pane), size_at(mouse()));
}

void draw_splitters(Ui& ui, const Floorplan& plan) {
  const auto length = [](float pixels) { return std::clamp(pixels / px(1), 60.0F, 4000.0F); };
  const float top = plan.viewport.low.y;
  const float bottom = plan.status.low.y;
  if (!plan.job.is_empty())
    splitter(ui, Pane::job, {{plan.job.high.x, top}, {plan.viewport.low.x, bottom}},
             [&](glm::vec2 at) { return length(at.x); });
  if (!plan.matrix.is_empty() || !plan.weld.is_empty())
    splitter(ui, Pane::weld, {{plan.viewport.high.x, top}, {plan.weld.low.x, bottom}},
             [&](glm::vec2 at) { return length(plan.weld.high.x - at.x); });
  if (!plan.details.is_empty())
    splitter(ui, Pane::details, {plan.viewport.at(0, 1), plan.details.at(1, 0)},
             [&](glm::vec2 at) { return length(bottom - at.y); });
  if (!plan.matrix.is_empty() && !plan.weld.is_empty())
    splitter(ui, Pane::matrix, {plan.matrix.at(0, 1), plan.weld.at(1, 0)},
             [&](glm::vec2 at) { return std::clamp((at.y - top) / (bottom - top), 0.1F, 0.9F); });
}

void draw_unsaved_warning(Ui& ui) {
  label("There is unsaved work", theme::text, Face::large);
  paragraph(
      "Rotations set by hand, made welds, readings and revisions will be lost unless the project is saved.",
      theme::dim, Face::body);
  ImGui::Spacing();
  button(ui, "Save", {"save-project"}, px(90), Weight::primary);
  ImGui::SameLine();
  if (button(ui, "Discard", {}, px(90))) ui.requests.push_back({ui.view.postponed, true});
  ImGui::SameLine();
  button(ui, "Cancel", {"dialog", "none"}, px(90));
}

}  // namespace

Floorplan floorplan(const View& view, glm::vec2 extent) {
  const bool fitting = view.mode == Mode::fit_up;
  const float top = std::min(std::floor(px(21)), extent.y);
  const float bottom = std::max(extent.y - std::round(px(23)), top);
  const auto size_of = [&](Pane pane, bool shown, float most) {
    return shown ? std::floor(std::min(px(view.pane(pane).size), most)) : -gutter();
  };
  const bool matrix = view.pane(Pane::matrix).shown && fitting;
  const bool weld = view.pane(Pane::weld).shown;
  const float left = size_of(Pane::job, view.pane(Pane::job).shown, 0.33F * extent.x);
  const float right = extent.x - size_of(Pane::weld, matrix || weld, 0.6F * (extent.x - left));
  const float floor =
      bottom - size_of(Pane::details, view.pane(Pane::details).shown && fitting, 0.6F * (bottom - top));
  const float shelf = !matrix ? top - gutter()
                      : !weld ? bottom
                              : std::floor(glm::mix(top, bottom, view.pane(Pane::matrix).size));
  return {.job = {{0, top}, {left, bottom}},
          .viewport = {{left + gutter(), top}, {right - gutter(), floor - gutter()}},
          .details = {{left + gutter(), floor}, {right - gutter(), bottom}},
          .matrix = {{right, top}, {extent.x, shelf}},
          .weld = {{right, weld ? shelf + gutter() : bottom}, {extent.x, bottom}},
          .status = {{0, bottom}, extent}};
}

void Workspace::draw_details(Ui& ui) {
  segments(
      ui, "tab", tab_names, static_cast<std::size_t>(ui.view.tab),
      std::array<std::string_view, 7>{"Every weld", "Table", "Race", "Scans", "Rack", "Readings", "History"});
  if (ui.view.tab == Tab::welds) strip_.draw(ui);
  if (ui.view.tab == Tab::rack) rack_.draw(ui);
  if (ui.view.tab == Tab::table) table_.draw(ui);
  if (ui.view.tab == Tab::race) draw_race_panel(ui);
  if (ui.view.tab == Tab::scans) scans_.draw(ui);
  if (ui.view.tab == Tab::readings) readings_.draw(ui);
  if (ui.view.tab == Tab::history) draw_history_panel(ui);
}

void Workspace::draw_dialog(Ui& ui, const Floorplan& plan) {
  const Dialog dialog = ui.view.dialog;
  const bool appearing = std::exchange(dialog_, dialog) != dialog;
  if (appearing && dialog != Dialog::none) ImGui::OpenPopup("dialog");
  const glm::vec2 extent = plan.status.high;
  ImGui::SetNextWindowSize(im(glm::min(dialog == Dialog::unsaved    ? px(400, 116)
                                       : dialog == Dialog::cut_back ? px(400, 126)
                                       : dialog == Dialog::help     ? px(720, 900)
                                       : dialog >= Dialog::choices  ? px(680, 480)
                                                                    : px(560, 440),
                                       0.9F * extent)));
  ImGui::SetNextWindowPos(im(extent / 2.0F), ImGuiCond_Always, {0.5F, 0.5F});
  if (!ImGui::BeginPopupModal(
          "dialog", nullptr,
          ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove))
    return;
  if (dialog == Dialog::none) {
    ImGui::CloseCurrentPopup();
  } else if (dialog == Dialog::unsaved) {
    draw_unsaved_warning(ui);
  } else if (dialog == Dialog::help) {
    draw_help(ui);
  } else if (dialog >= Dialog::cut_back) {
    line_dialogs_.draw(ui, dialog, appearing);
  } else {
    file_dialog_.draw(ui, dialog, appearing);
  }
  ImGui::EndPopup();
}

void Workspace::draw(Ui& ui, const Floorplan& plan) {
  const bool fitting = ui.view.mode == Mode::fit_up;
  const auto pane = [](const char* name, const Rect& rect, ImGuiWindowFlags flags, const auto& fill) {
    if (rect.is_empty()) return;
    const Region region(name, rect, flags);
    fill();
  };
  const Font font(Face::body);  // Newer versions of ImGui would keep the old size after a change of scale.
  ui.places.clear();
  draw_menu_bar(ui);
  pane("job", plan.job, 0, [&] {
    if (!fitting) return draw_lift_setup(ui);
    pipes_.draw(ui);
    draw_compute_panel(ui);
    draw_sort_panel(ui);
    draw_line_panel(ui);
  });
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0, 0});
  pane("viewport", plan.viewport, still, [&] {
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, im(px(10, 8)));
    viewport_.draw(ui);
    ImGui::PopStyleVar();
  });
  ImGui::PopStyleVar();
  pane("details", plan.details, still, [&] { draw_details(ui); });
  pane("matrix", plan.matrix, still, [&] { matrix_.draw(ui); });
  pane("weld", plan.weld, 0, [&] {
    if (!fitting) return draw_lift_results(ui);
    weld_.draw(ui);
  });
  pane("status", plan.status, still, [&] { draw_status_bar(ui); });
  draw_splitters(ui, plan);
  draw_dialog(ui, plan);
}

void Workspace::draw_heatmap_poster(Ui& ui, const Rect& page) {
  const Region region("poster", page, still);
  matrix_.draw_poster(ui, page);
}

}  // namespace pipefit
