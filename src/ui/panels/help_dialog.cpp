#include "ui/commands/keys.hpp"
#include "ui/panels/plain_panels.hpp"
#include "ui/panels/widgets.hpp"

namespace pipefit {
namespace {

void line(std::string_view left, std::string_view right) {
  ImGui::TableNextColumn();
  paragraph(left, theme::fixed_end, Face::body);
  ImGui::TableNextColumn();
  paragraph(right, theme::text, Face::body);
}

template <typename Function>
void part(const char* title, const Function& fill) {
  heading(title);
  if (!ImGui::BeginTable(title, 2)) return;
  ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthFixed, px(220));
  fill();
  ImGui::EndTable();
}

}  // namespace

void draw_help(Ui& ui) {
  ImGui::BeginChild("help", {0, -ImGui::GetFrameHeightWithSpacing()});
  part("Mouse", [] {
    line("Drag", "Orbit; on the pink ring, turn the loose pipe");
    line("Right, middle or Shift+drag", "Pan");
    line("Wheel", "Zoom to the cursor");
    line("Click, Ctrl+click", "Select a weld, or several to turn together");
    line("Right-click", "The menu of a pipe, a bar or a row");
    line("Double-click", "Go close");
    line("Drop files", "Take in scans, a project, a tally, readings or a specification");
  });
  part("Keys", [&] {
    for (const Binding& binding : bindings) {
      line(binding.key, binding.help.empty() ? ui.commands.find(binding.line).help : binding.help);
    }
  });
  part("Commands, for --script", [&] {
    for (const Command& command : ui.commands.all()) line(command.name + ' ' + command.usage, command.help);
  });
  ImGui::EndChild();
  button(ui, "Close", {"dialog", "none"}, px(90));
}

}  // namespace pipefit
