#include "ui/commands/keys.hpp"
#include "ui/panels/plain_panels.hpp"
#include "ui/panels/widgets.hpp"

namespace pipefit {
namespace {

void entry(std::string_view left, std::string_view right) {
  ImGui::TableNextColumn();
  paragraph(left, colours::fixed_end, Face::body);
  ImGui::TableNextColumn();
  paragraph(right, theme::text, Face::body);
}

template <typename Function>
void section(const char* title, const Function& fill) {
  heading(title);
  if (!ImGui::BeginTable(title, 2)) return;
  ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthFixed, px(220));
  fill();
  ImGui::EndTable();
}

}  // namespace

void draw_help(Ui& ui) {
  ImGui::BeginChild("help", {0, -ImGui::GetFrameHeightWithSpacing()});
  section("Mouse", [] {
    entry("Drag", "Orbit; on the pink ring, turn the loose pipe");
    entry("Right, middle or Shift+drag", "Pan");
    entry("Wheel", "Zoom to the cursor");
    entry("Click, Ctrl+click", "Select a weld, or several to turn together");
    entry("Double-click", "Go close");
    entry("Drop files", "Open scans or a project");
  });
  section("Keys", [&] {
    for (const Binding& binding : bindings) {
      entry(binding.key, binding.help.empty() ? ui.commands.find(binding.line).help : binding.help);
    }
  });
  section("Commands, for --script", [&] {
    for (const Command& command : ui.commands.all()) entry(command.name + ' ' + command.usage, command.help);
  });
  ImGui::EndChild();
  button(ui, "Close", {"dialog", "none"}, px(90));
}

}  // namespace pipefit
