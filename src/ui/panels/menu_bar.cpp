#include "job/history.hpp"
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
  const bool has_papers = ui.job.is_job() && ui.job.plan() != nullptr && !ui.job.is_out_of_date;
  item(ui, "New job from scans…", "dialog open");
  item(ui, "Open a project…", "dialog project");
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
  item(ui, "Simulated lot", "generate");
  item(ui, "How scans are read…", "dialog reading");
  ImGui::Separator();
  item(ui, "Save project", "save-project", has_lot);
  item(ui, "Save project as…", "dialog save", has_lot);
  ImGui::Separator();
  if (ui.job.is_job()) {
    item(ui, "Papers…", "paper sheet", has_papers);
    item(ui, "Machinist's list…", "dialog counterbores", has_papers && ui.job.plan()->options.counterbore);
    item(ui, "Plan as a table…", "dialog plan", has_papers);
  }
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
  item(ui, "Rules…", "dialog rules");
}

void view_menu(Ui& ui) {
  item(ui, "Full screen", "full-screen", true, ui.view.is_full_screen);
  item(ui, "The picture alone", "chrome");
  item(ui, "Job pane", "pane job", true, ui.view.pane(Pane::job).shown);
  item(ui, "Matrix pane", "pane matrix", true, ui.view.pane(Pane::matrix).shown);
  item(ui, "Weld pane", "pane weld", true, ui.view.pane(Pane::weld).shown);
  item(ui, "Details pane", "pane details", true, ui.view.pane(Pane::details).shown);
  ImGui::Separator();
  item(ui, "Each end's scan", "tab scans", ui.job.lot() != nullptr);
  item(ui, "Screening", "tab screening", ui.job.lot() != nullptr);
  item(ui, "Engine and frame time", "show-engine", ui.job.is_job(), ui.view.shows_engine || !ui.job.is_job());
  ImGui::Separator();
  item(ui, "Light theme", ui.view.is_light ? "theme dark" : "theme light", true, ui.view.is_light);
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
  ImGui::SetCursorPosX(std::max(ImGui::GetCursorPosX() + px(16), ImGui::GetWindowWidth() / 2 - px(190)));
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, im(px(14, 3)));
  ImGui::PushStyleVar(ImGuiStyleVar_FrameRounding, 0);
  const bool is_lifting = ui.view.mode == Mode::lift && ui.view.layout == Layout::weld;
  segments(ui, "layout", std::array<std::string_view, 6>{"string", "weld", "matrix", "race", "live", "lift"},
           is_lifting ? 5 : static_cast<std::size_t>(ui.view.layout),
           std::array<std::string_view, 6>{"String", "Weld", "Matrix", "Race", "Live", "Lift"});
  ImGui::PopStyleVar(2);
  ImGui::EndMainMenuBar();
}

}  // namespace pipefit
