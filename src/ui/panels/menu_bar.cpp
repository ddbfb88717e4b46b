#include "ui/commands/keys.hpp"
#include "ui/panels/plain_panels.hpp"
#include "ui/panels/widgets.hpp"

namespace pipefit {
namespace {

void item(Ui& ui, const char* title, const std::string& line, bool enabled = true, bool ticked = false) {
  menu_item(ui, title, split_words(line), enabled, ticked);
}

void file_menu(Ui& ui) {
  const bool has_lot = ui.job.lot() != nullptr;
  const bool has_plan = ui.job.plan() != nullptr;
  item(ui, "Open scans or a project…", "dialog open");
  item(ui, "Replace with new scans…", "dialog remeasure", has_lot);
  item(ui, "Read a tally…", "dialog new-tally", has_lot);
  item(ui, "Add readings…", "dialog readings", has_plan);
  ImGui::Separator();
  item(ui, "Save project", "save-project", has_lot);
  item(ui, "Save project as…", "dialog save", has_lot);
  ImGui::Separator();
  item(ui, "Marking sheet (PDF)…", "dialog sheet", has_plan);
  item(ui, "This stalk's sheet…", "dialog stalk-sheet", has_plan);
  item(ui, "Changes page…", "dialog changes-page", has_plan);
  item(ui, "Weld log…", "dialog log", has_plan);
  item(ui, "Plan (CSV or JSON)…", "dialog plan", has_plan);
  item(ui, "Heatmap (PNG)…", "dialog heatmap", has_lot);
  item(ui, "Screenshot…", "dialog screenshot");
  ImGui::Separator();
  item(ui, "Quit", "quit");
}

void edit_menu(Ui& ui) {
  item(ui, "Undo", "undo", ui.history.can_undo());
  item(ui, "Redo", "redo", ui.history.can_redo());
  ImGui::Separator();
  item(ui, "Select the worst weld", "select worst", ui.job.plan() != nullptr);
  item(ui, "Turn to the best fit", "best-fit", ui.job.lot() != nullptr);
  ImGui::Separator();
  item(ui, "Mend failing welds…", "choices", ui.job.plan() != nullptr);
  item(ui, "Changes and revisions…", "dialog changes", ui.job.plan() != nullptr);
}

void view_menu(Ui& ui) {
  item(ui, "Frame the weld", "frame");
  item(ui, "Frame everything", "frame-all");
  item(ui, "Look along", "look along");
  item(ui, "Side view", "look side");
  item(ui, "End view", "look end");
  item(ui, "Top view", "look top");
  item(ui, "Orthographic", "orthographic", true, ui.view.goal.orthographic);
  ImGui::Separator();
  item(ui, "Job pane", "pane job", true, ui.view.pane(Pane::job).shown);
  item(ui, "Matrix pane", "pane matrix", true, ui.view.pane(Pane::matrix).shown);
  item(ui, "Weld pane", "pane weld", true, ui.view.pane(Pane::weld).shown);
  item(ui, "Details pane", "pane details", true, ui.view.pane(Pane::details).shown);
  ImGui::Separator();
  item(ui, "Scale as the desktop does", "ui-scale none", true, !ui.view.ui_scale);
  for (const float scale : {1.0F, 1.25F, 1.5F, 2.0F})
    item(ui, fmt::format("Scale {}%", 100 * scale).c_str(), fmt::format("ui-scale {}", scale), true,
         ui.view.ui_scale == scale);
}

void help_menu(Ui& ui) {
  item(ui, "Mouse, keys and commands", "dialog help");
}

}  // namespace

void draw_menu_bar(Ui& ui) {
  if (!ImGui::BeginMainMenuBar()) return;
  for (const auto& [title, fill] :
       {std::pair{"File", &file_menu}, {"Edit", &edit_menu}, {"View", &view_menu}, {"Help", &help_menu}}) {
    ui.places[title] = Rect::sized(vec(ImGui::GetCursorScreenPos()),
                                   {draw::measure(title, Face::body).x, ImGui::GetFrameHeight()});
    if (!ImGui::BeginMenu(title)) continue;
    fill(ui);
    ImGui::EndMenu();
  }
  ImGui::EndMainMenuBar();
}

}  // namespace pipefit
