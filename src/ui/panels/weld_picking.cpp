// What the mouse does to a weld, in whichever panel it is shown.

#include "ui/panels/widgets.hpp"
#include "workflow/naming.hpp"

namespace pipefit {

void point_round_weld(Ui& ui, std::optional<double> degrees) {
  const double step = 360.0 / ui.job.lot()->points;
  if (degrees) ui.next_cursor_deg = std::fmod(step * std::round(*degrees / step) + 720, 360);
}

void click_weld(Ui& ui, std::size_t weld) {
  ui.issue(ImGui::GetIO().KeyCtrl ? "select-also" : "select", weld_word(weld));
}

void offer_menu(Ui& ui, std::size_t weld, std::optional<Pipe> pipe) {
  const bool was_pressed_here =
      ImGui::IsMouseReleased(ImGuiMouseButton_Right) &&
      ImGui::GetIO().MouseDragMaxDistanceSqr[ImGuiMouseButton_Right] < px(4) * px(4);
  if (was_pressed_here && ImGui::IsItemHovered() && !ui.view.ordering)
    ui.menu = {static_cast<std::uint32_t>(weld), pipe};
}

void try_pair(Ui& ui, End fixed, End loose) {
  const Lot& lot = *ui.job.lot();
  ui.issue("pair", lot.names[fixed.pipe()], fixed.letter(), lot.names[loose.pipe()], loose.letter());
}

}  // namespace pipefit
