#include "job/history.hpp"
#include "report/phrases.hpp"
#include "text/phrases.hpp"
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
  if (ImGui::BeginMenu("Open again", !ui.view.recent.empty())) {
    for (Words command : ui.view.recent) {
      const std::string title = printable(command.front()) + (command.size() > 1 ? " and more" : "");
      command.insert(command.begin(), "open");
      if (selectable(static_cast<int>(ImGui::GetCursorPosY()), title, false))
        ui.requests.push_back({command});
      ImGui::SameLine(draw::measure(title, Face::body).x + px(20));
      ImGui::Dummy({1, 1});
    }
    ImGui::EndMenu();
  }
  item(ui, "Add or replace scans…", "dialog remeasure", has_lot);
  item(ui, "Read a tally…", "dialog new-tally", has_lot);
  item(ui, "Read a specification…", "dialog spec");
  item(ui, "Add readings…", "dialog readings", has_plan);
  ImGui::Separator();
  item(ui, "Save project", "save-project", has_lot);
  item(ui, "Save project as…", "dialog save", has_lot);
  ImGui::Separator();
  item(ui, "Marking sheet (PDF)…", "dialog sheet", has_plan);
  item(ui, "This stalk's sheet…", "dialog stalk-sheet", has_plan);
  item(ui, "Changes page…", "dialog changes-page", has_plan);
  item(ui, "Engineer's report…", "dialog report", has_plan);
  item(ui, "Weld log…", "dialog log", has_plan);
  item(ui, "Machinist's list…", "dialog counterbores", has_plan && ui.job.plan()->options.counterbore);
  item(ui, "Plan or settings…", "dialog plan", has_plan);
  item(ui, "Heatmap (PNG)…", "dialog heatmap", has_lot);
  item(ui, "3-D view (PNG)…", "dialog view", has_lot);
  item(ui, "Film (WebP)…", "dialog film", has_lot);
  item(ui, "Screenshot…", "dialog screenshot");
  ImGui::Separator();
  item(ui, "Quit", "quit");
}

void edit_menu(Ui& ui) {
  const Project *back = ui.history.neighbour(History::Way::back),
                *forth = ui.history.neighbour(History::Way::forth);
  const bool lifting = ui.view.mode == Mode::lift;
  const auto step = [&](const char* verb, const char* line, const std::string* of_lift,
                        const std::optional<std::string>& of_plan) {
    const bool can = lifting ? of_lift != nullptr : of_plan.has_value();
    item(ui, (can ? fmt::format("{} {}", verb, lifting ? *of_lift : *of_plan) : verb).c_str(), line, can);
  };
  step("Undo", "undo", ui.lift.step_to_undo(),
       back != nullptr ? std::optional(step_name(*back, *ui.job.project)) : std::nullopt);
  step("Redo", "redo", ui.lift.step_to_redo(),
       forth != nullptr ? std::optional(step_name(*ui.job.project, *forth)) : std::nullopt);
  ImGui::Separator();
  item(ui, "Find a pipe or a weld…", "dialog find", ui.job.plan() != nullptr);
  item(ui, "Next failing weld", "next-failing", ui.job.plan() != nullptr);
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
  item(ui, "Full screen", "full-screen", true, ui.view.is_full_screen);
  item(ui, "The picture alone", "chrome");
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
  item(ui, "Tour", "tour", ui.job.plan() != nullptr);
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
    close_on_escape(ui);
    fill(ui);
    ImGui::EndMenu();
  }
  ImGui::SetCursorPosX(std::max(ImGui::GetCursorPosX() + px(16), ImGui::GetWindowWidth() / 2 - px(160)));
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, im(px(14, 3)));
  ImGui::PushStyleVar(ImGuiStyleVar_FrameRounding, 0);
  segments(ui, "layout", layout_names, static_cast<std::size_t>(ui.view.layout),
           std::array<std::string_view, 5>{"String", "Weld", "Matrix", "Race", "Live"});
  ImGui::PopStyleVar(2);
  ImGui::SetCursorPosX(std::max(ImGui::GetCursorPosX(), ImGui::GetWindowWidth() - px(104)));
  if (ui.job.recipe) button(ui, "Take the tour", {"tour"}, 0, Weight::bare);
  ImGui::EndMainMenuBar();
}

}  // namespace pipefit
