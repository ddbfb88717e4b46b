#include "ui/panels/plain_panels.hpp"
#include "ui/panels/widgets.hpp"
#include "workflow/naming.hpp"

namespace pipefit {

namespace {

void draw_line_items(Ui& ui, const WeldRow& weld, const std::string& pipe) {
  const std::string number = weld_word(weld.number - 1);
  menu_item(ui, "All up to here are made", {"welded", number}, weld.number > ui.job.report->verdict.welded);
  menu_item(ui, weld.made ? "It is not made after all" : "Only this one is made",
            {weld.made ? "not-made" : "made", number});
  menu_item(ui, "Type in a reading", {"tab", "table"});
  menu_item(ui, "Withdraw its readings…", {"dialog", "withdraw"}, !weld.readings.empty());
  menu_item(ui, weld.made ? "Cut it out…" : "Cut an end back…", {"dialog", "cut-back"});
  ImGui::Separator();
  label("Pipe " + pipe, theme::dim, Face::small);
  menu_item(ui, "Reject…", {"choices", "reject", pipe});
  menu_item(ui, "Hold…", {"choices", "hold", pipe});
}

}  // namespace

void draw_weld_menu(Ui& ui) {
  const MenuTarget& target = ui.menu;
  if (std::exchange(ui.menu.opens, false)) {
    ui.issue("select", weld_word(target.weld));
    ImGui::OpenPopup("weld menu");
  }
  if (!ImGui::BeginPopup("weld menu")) return;
  close_on_escape(ui);
  if (const Report* report = ui.job.report.get();
      report == nullptr || target.weld >= report->welds.size() || target.pipe >= ui.job.lot()->pipes()) {
    ImGui::CloseCurrentPopup();
  } else {
    const bool made = report->welds[target.weld].made;
    const std::string& pipe =
        ui.job.lot()->names[target.pipe.value_or(report->welds[target.weld].loose.pipe())];
    label("Weld " + report->welds[target.weld].tag.text(), theme::dim, Face::small);
    menu_item(ui, "Go close", {"frame"});
    menu_item(ui, "Turn to the best fit", {"best-fit"}, !made);
    if (ui.job.is_job()) draw_line_items(ui, report->welds[target.weld], pipe);
  }
  ImGui::EndPopup();
}

}  // namespace pipefit
