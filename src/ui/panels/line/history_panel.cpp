#include "ui/panels/plain_panels.hpp"
#include "ui/panels/widgets.hpp"

namespace pipefit {
namespace {

void draw_event(Ui& ui, const Event& event) {
  table_cell(event.stamp.date, theme::dim);
  table_cell(event.kind_name(), event.kind == Event::Kind::revision ? theme::limit : theme::text);
  table_cell(event.subject);
  ImGui::TableNextColumn();
  const Report& report = *ui.job.report;
  const auto& aside = event.kind == Event::Kind::hold ? report.held : report.rejected;
  if (const bool sets_aside = event.kind == Event::Kind::hold || event.kind == Event::Kind::rejection;
      sets_aside && std::ranges::count(aside, ui.job.lot()->find(event.subject)) > 0) {
    if (ImGui::SmallButton("Restore")) ui.issue("restore", event.subject);
    ui.places["restore " + event.subject] = last_item();
    ImGui::SameLine();
  }
  label(event.full_detail(), theme::dim);
}

}  // namespace

void draw_history_panel(Ui& ui) {
  if (ui.job.plan() == nullptr) return label("Sort the pipes to start the job's history.", theme::dim);
  if (!ImGui::BeginTable("history", 4,
                         ImGuiTableFlags_ScrollY | ImGuiTableFlags_ScrollX | ImGuiTableFlags_RowBg |
                             ImGuiTableFlags_SizingFixedFit))
    return;
  const std::vector<Event>& events = ui.job.report->findings->history;
  rows_in_sight(events.size(), [&](std::size_t row) {
    ImGui::PushID(static_cast<int>(row));
    draw_event(ui, events[events.size() - 1 - row]);
    ImGui::PopID();
  });
  ImGui::EndTable();
}

}  // namespace pipefit
