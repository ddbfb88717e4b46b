#include "ui/panels/job_pane.hpp"

#include "text/phrases.hpp"
#include "ui/panels/plain_panels.hpp"
#include "ui/panels/widgets.hpp"

namespace pipefit {
namespace {

void draw_header(Ui& ui) {
  const Lot& lot = *ui.job.lot();
  const Rect row = Rect::sized(vec(ImGui::GetCursorScreenPos()), {room().x - px(corner_width), px(24)});
  ImGui::PushClipRect(im(row.low), im(row.high), true);
  label(ui.job.name(), theme::text, Face::large);
  ImGui::PopClipRect();
  const Report* report = ui.job.report.get();
  label(fmt::format("{} pipes{}", grouped(lot.pipes()),
                    report == nullptr ? ""
                                      : fmt::format(", {} of {} made", grouped(report->verdict.made),
                                                    counted(report->welds.size(), "weld"))),
        theme::dim, Face::small);
  if (report == nullptr) return;
  const Rect track = surface(ui, "progress", {room().x, px(4)});
  draw::box(track, theme::control, 2);
  draw::box(
      {track.low,
       track.at(static_cast<float>(report->verdict.made) / static_cast<float>(report->welds.size()), 1)},
      theme::pass, 2);
}

}  // namespace

void JobPane::draw(Ui& ui) {
  if (ui.job.recipe || !ui.job.project) {
    pipes_.draw(ui);
    draw_scan_section(ui);
    draw_compute_panel(ui);
    draw_sort_panel(ui);
    if (ui.job.plan() == nullptr) return;
    heading("4  Line");
    return draw_line_panel(ui);
  }
  draw_header(ui);
  if (ui.job.plan() != nullptr) draw_line_panel(ui);
  draw_sort_panel(ui);
  heading("Scans");
  button_row(ui, {{"Add scans…", {"dialog", "remeasure"}}, {"Read a tally…", {"dialog", "new-tally"}}});
  draw_scan_section(ui);
  if (!section(ui, "Simulated lots and engines", "simulation")) return;
  pipes_.draw(ui);
  draw_compute_panel(ui);
}

}  // namespace pipefit
