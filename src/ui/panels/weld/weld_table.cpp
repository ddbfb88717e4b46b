#include "ui/panels/weld/weld_table.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "ui/panels/widgets.hpp"
#include "workflow/naming.hpp"

namespace pipefit {
namespace {

constexpr std::array titles{"Weld", "Fixed end", "Loose end", "Hi-lo, mm", "Judged",   "Limit",
                            "Mark", "Rotation",  "State",     "Outside",   "Mid-wall", "SCF"};
constexpr std::size_t wall_columns = 3;

std::string_view state_of(const WeldRow& row) {
  if (!row.passes()) return row.fails() ? "fails" : row.state();
  return row.made ? "made" : row.by_hand ? "set by hand" : row.changed ? "changed" : "passes";
}

/// A cell sorts by its figure, and else by its text.
struct TableEntry {
  std::optional<double> figure;
  std::string text;

  friend auto operator<=>(const TableEntry&, const TableEntry&) = default;
};

TableEntry entry_of(const Lot& lot, const WeldRow& row, std::size_t column) {
  const auto of_mark = [&](double figure, std::string_view format) {
    return row.mark ? TableEntry{figure, fmt::format(fmt::runtime(format), figure)} : TableEntry{};
  };
  const MarkFigures mark = row.mark.value_or(MarkFigures{});
  switch (column) {
    case 0:
      return {row.number, row.tag.text()};
    case 1:
    case 2:
      return {{}, lot.short_label(row.end(column - 1))};
    case 3:
      return of_mark(mark.hilo_mm, "{:.3f}");
    case 4:
      return of_mark(mark.judged_mm, "{:.3f}");
    case 5:
      return {row.limit_mm, fmt::format("{}", row.limit_mm)};
    case 6:
      return of_mark(mark.mark_deg, "{:.1f}°");
    case 7:
      return of_mark(mark.rotation_deg, "{:.1f}°");
    case 8:
      return {{}, std::string(state_of(row))};
    default:
      if (!mark.wall) return {};
      return of_mark(std::array<double, wall_columns>{mark.wall->outside_hilo_mm,
                                                      mark.wall->midwall_offset_mm, mark.wall->scf}
                         .at(column - 9),
                     "{:.3f}");
  }
}

void draw_row(Ui& ui, const WeldRow& row, std::size_t columns) {
  const std::uint32_t at = row.number - 1;
  const Rgba colour = !row.passes() ? theme::fail : row.changed || row.by_hand ? theme::limit : theme::text;
  ImGui::TableNextColumn();
  if (selectable(static_cast<int>(at), entry_of(*ui.job.lot(), row, 0).text, ui.view.is_selected(at), colour,
                 ImGuiSelectableFlags_SpanAllColumns))
    click_weld(ui, std::min<std::size_t>(at, ui.job.report->welds.size() - 1));
  offer_menu(ui, at);
  for (std::size_t column = 1; column < columns; ++column)
    table_cell(entry_of(*ui.job.lot(), row, column).text, colour);
}

}  // namespace

void WeldTable::draw(Ui& ui) {
  const Report* report = shown_report(ui.job, ui.view);
  if (report == nullptr) return label("Sort the pipes to see their welds here.", theme::dim);
  ui.places["table"] = Rect::sized(vec(ImGui::GetCursorScreenPos()), room());
  const auto columns =
      std::span(titles).first(titles.size() - (ui.job.lot()->outside.empty() ? wall_columns : 0));
  if (!ImGui::BeginTable(columns.size() < titles.size() ? "welds" : "walls", static_cast<int>(columns.size()),
                         ImGuiTableFlags_Sortable | ImGuiTableFlags_ScrollY | ImGuiTableFlags_RowBg))
    return;
  ImGui::TableSetupScrollFreeze(0, 1);
  for (const char* title : columns) ImGui::TableSetupColumn(title);
  ImGui::TableHeadersRow();

  ImGuiTableSortSpecs& specs = *ImGui::TableGetSortSpecs();
  if (const std::pair wanted(ui.job.plan_revision, report); std::exchange(sorted_for_, wanted) != wanted ||
                                                            specs.SpecsDirty ||
                                                            rows_.size() != report->welds.size()) {
    specs.SpecsDirty = false;
    rows_.resize(report->welds.size());
    std::iota(rows_.begin(), rows_.end(), 0);
    std::vector<TableEntry> keys(rows_.size());
    for (const std::uint32_t at : rows_)
      keys[at] = entry_of(*ui.job.lot(), report->welds[at], specs.Specs->ColumnIndex);
    std::ranges::stable_sort(rows_, {}, [&](std::uint32_t at) -> const TableEntry& { return keys[at]; });
    if (specs.Specs->SortDirection == ImGuiSortDirection_Descending) std::ranges::reverse(rows_);
  }

  const float pitch = ImGui::GetTextLineHeight() + 2 * ImGui::GetStyle().CellPadding.y;
  if (std::exchange(followed_weld_, ui.view.selected.back()) != ui.view.selected.back()) {
    const float y = pitch * static_cast<float>(std::ranges::find(rows_, followed_weld_) - rows_.begin());
    if (y < ImGui::GetScrollY() || y + 2 * pitch > ImGui::GetScrollY() + ImGui::GetWindowHeight())
      ImGui::SetScrollY(y + pitch - ImGui::GetWindowHeight() / 2);
  }
  rows_in_sight(
      rows_.size(), [&](std::size_t row) { draw_row(ui, report->welds[rows_[row]], columns.size()); }, pitch);
  ImGui::EndTable();
}

}  // namespace pipefit
