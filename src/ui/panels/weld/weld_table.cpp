#include "ui/panels/weld/weld_table.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "io/sheet/figures.hpp"
#include "ui/panels/widgets.hpp"
#include "workflow/naming.hpp"

namespace pipefit {
namespace {

using TableColumn = WeldTable::Column;

constexpr std::array column_titles{"Weld",      "Fixed",      "Loose",       "Mark, mm",     "Window, mm",
                                   "Hi-lo, mm", "Judged, mm", "Limit, mm",   "Welder",       "Reading, mm",
                                   "Result",    "Made",       "Outside, mm", "Mid-wall, mm", "SCF"};

std::vector<TableColumn> columns_for(const JobState& job, const Report& report) {
  using enum WeldTable::Column;
  std::vector columns{weld, fixed, loose, mark, window, hilo};
  if (job.is_job()) columns.insert(columns.end(), {reading, made});
  columns.push_back(result);
  if (report.options().has_errors()) columns.push_back(judged);
  if (!report.options().zones.empty()) columns.push_back(limit);
  if (!report.project.ledger.readings->empty()) columns.push_back(welder);
  if (!report.lot().outside.empty()) columns.insert(columns.end(), {outside, midwall, scf});
  return columns;
}

std::string result_of(const WeldRow& row) {
  if (!row.passes()) return row.fails() ? "FAILS" : row.mark ? "awaits a gauge" : "awaits a scan";
  return fmt::format("passes{}", row.made         ? ""
                                 : row.changed    ? ", changed"
                                 : row.by_hand    ? ", by hand"
                                 : row.is_tight() ? ", tight"
                                                  : "");
}

/// A cell sorts by its figure, and else by its text.
struct TableEntry {
  std::optional<double> figure;
  std::string text;

  friend auto operator<=>(const TableEntry&, const TableEntry&) = default;
};

TableEntry entry_of(const Lot& lot, const WeldRow& row, TableColumn column) {
  using enum WeldTable::Column;
  if (column == weld) return {row.number, row.tag.text()};
  if (column == fixed || column == loose)
    return {{}, lot.short_label(column == fixed ? row.fixed : row.loose)};
  if (column == limit) return {row.limit_mm, fmt::format("{}", row.limit_mm)};
  if (column == welder) return {{}, row.welders()};
  if (column == reading)
    return {row.measured_mm, row.measured_mm ? fmt::format("{:g}", *row.measured_mm) : ""};
  if (column == result) return {{}, result_of(row)};
  if (column == made) return {row.made ? 1 : 0};
  if (!row.mark) return {};
  const MarkFigures& at = *row.mark;
  if (column == mark) return {at.mark_deg, place_text(row.tape, at.mark_deg).first};
  if (column == window)
    return {!at.window       ? -1
            : at.window->any ? 360
                             : at.window->below_deg + at.window->above_deg,
            window_text(row.figures(), at.mark_deg).first};
  if (column == hilo || column == judged) {
    const float mm = column == hilo ? at.hilo_mm : at.judged_mm;
    return {mm, hilo_text(mm, row.limit_mm, 3)};
  }
  if (!at.wall) return {};
  const double figure = column == outside   ? at.wall->outside_hilo_mm
                        : column == midwall ? at.wall->midwall_offset_mm
                                            : at.wall->scf;
  return {figure, fmt::format("{:.3f}", figure)};
}

}  // namespace

/// Enter goes on to the next row's, or stays if the reading is refused.
void WeldTable::draw_reading(Ui& ui, const WeldRow& row, const std::string& recorded) {
  ImGui::SetNextItemWidth(px(78));
  if (std::exchange(caret_frames_, 0) > 0) ImGui::SetKeyboardFocusHere();
  const auto typed = field(ui, "weld reading", "", recorded.empty() ? "type it" : recorded.c_str());
  was_typing_ = ImGui::IsItemActive() || ImGui::IsItemDeactivated();
  hint(
      "Adds a reading, and records the weld as made. The greatest counts. To withdraw them, right-click the "
      "row.");
  if (!typed || typed == "none") return;
  ui.issue("reading", weld_word(row.number - 1), *typed, place_, welder_);
  wants_caret_ = ImGui::IsKeyDown(ImGui::GetKeyIndex(ImGuiKey_Enter));
  if (wants_caret_) step(ui, 1);
}

void WeldTable::draw_row(Ui& ui, const WeldRow& row, std::span<const Column> columns) {
  const std::uint32_t at = row.number - 1;
  const bool is_own = !ui.view.ordering, is_lead = is_own && !ui.view.trial && at == ui.view.selected.back();
  const Rgba colour = !row.passes() ? theme::fail : row.changed || row.by_hand ? theme::limit : theme::text;
  ImGui::PushID(static_cast<int>(at));
  ImGui::TableNextColumn();
  const bool is_clicked =
      selectable(0, row.tag.text(), ui.view.is_selected(at), colour,
                 ImGuiSelectableFlags_SpanAllColumns | ImGuiSelectableFlags_AllowItemOverlap);
  ui.places["row " + row.tag.text()] = last_item();
  if (is_clicked) click_weld(ui, std::min<std::size_t>(at, ui.job.report->welds.size() - 1));
  offer_menu(ui, at);
  for (const Column column : columns.subspan(1)) {
    ImGui::TableNextColumn();
    const std::string text = entry_of(*ui.job.lot(), row, column).text;
    if (is_clicked && column == Column::reading &&
        ImGui::TableGetColumnFlags() & ImGuiTableColumnFlags_IsHovered)
      wants_caret_ = true;
    if (column == Column::reading && is_lead) {
      draw_reading(ui, row, text);
    } else if (bool is_made = row.made; column == Column::made && is_own) {
      if (ImGui::Checkbox("##made", &is_made)) ui.issue(is_made ? "made" : "not-made", weld_word(at));
      ui.places["made " + row.tag.text()] = last_item();
    } else {
      label(draw::fitted(text, px(150), Face::body), colour);
    }
  }
  ImGui::PopID();
}

void WeldTable::sort(const Report& report, std::span<const Column> columns) {
  ImGuiTableSortSpecs& specs = *ImGui::TableGetSortSpecs();
  specs.SpecsDirty = false;
  rows_.resize(report.welds.size());
  std::iota(rows_.begin(), rows_.end(), 0);
  std::vector<TableEntry> keys(rows_.size());
  for (const std::uint32_t at : rows_)
    keys[at] = entry_of(report.lot(), report.welds[at], columns[specs.Specs->ColumnIndex]);
  std::ranges::stable_sort(rows_, {}, [&](std::uint32_t at) -> const TableEntry& { return keys[at]; });
  if (specs.Specs->SortDirection == ImGuiSortDirection_Descending) std::ranges::reverse(rows_);
}

void WeldTable::step(Ui& ui, int rows) const {
  const auto place = std::ranges::find(rows_, ui.view.selected.back()) - rows_.begin() + rows;
  ui.issue("select",
           weld_word(std::min<std::size_t>(rows_[std::clamp<std::ptrdiff_t>(place, 0, std::ssize(rows_) - 1)],
                                           ui.job.report->welds.size() - 1)));
}

void WeldTable::draw(Ui& ui) {
  const std::shared_ptr<const Report>& report = kept_report(ui.job, ui.view);
  if (report == nullptr) return label("Sort the pipes to see their welds here.", theme::dim);
  if (std::exchange(lot_revision_, ui.job.lot_revision) != ui.job.lot_revision) welder_ = place_ = "";
  for (const auto& [title, text, placeholder] :
       {std::tuple{"Readings by", &welder_, "welder"}, {"at", &place_, "the worst; 90 or 3:00"}}) {
    if (!ui.job.is_job()) break;
    if (text == &place_) ImGui::SameLine();
    ImGui::AlignTextToFramePadding();
    label(title, theme::dim);
    ImGui::SameLine();
    ImGui::SetNextItemWidth(px(140));
    entry(ui, title, *text, placeholder);
  }
  ui.places["table"] = Rect::sized(vec(ImGui::GetCursorScreenPos()), room());
  const std::vector<Column> columns = columns_for(ui.job, *report);
  if (!ImGui::BeginTable(fmt::format("welds {}", columns.size()).c_str(), static_cast<int>(columns.size()),
                         ImGuiTableFlags_Sortable | ImGuiTableFlags_ScrollX | ImGuiTableFlags_ScrollY |
                             ImGuiTableFlags_RowBg | ImGuiTableFlags_SizingFixedFit))
    return;
  ImGui::TableSetupScrollFreeze(1, 1);
  for (const Column column : columns) {
    // With no tape, these are in degrees, which each cell says.
    const bool is_untaped =
        (column == Column::mark || column == Column::window) && !report->welds.front().tape;
    ImGui::TableSetupColumn(is_untaped ? column == Column::mark ? "Mark" : "Window"
                                       : column_titles.at(static_cast<std::size_t>(column)));
  }
  ImGui::TableHeadersRow();
  if (std::exchange(sorted_for_, report) != report || ImGui::TableGetSortSpecs()->SpecsDirty)
    sort(*report, columns);

  wants_caret_ = std::exchange(was_typing_, false) && ui.table_steps != 0;
  if (ui.table_steps != 0) step(ui, std::exchange(ui.table_steps, 0));

  const float pitch = ImGui::GetTextLineHeight() + 2 * ImGui::GetStyle().CellPadding.y;
  if (std::exchange(followed_weld_, ui.view.selected.back()) != ui.view.selected.back() ||
      ImGui::IsWindowAppearing()) {
    const float y = pitch * static_cast<float>(std::ranges::find(rows_, followed_weld_) - rows_.begin());
    if (y < ImGui::GetScrollY() || y + 4 * pitch > ImGui::GetScrollY() + ImGui::GetWindowHeight())
      ImGui::SetScrollY(y + pitch - ImGui::GetWindowHeight() / 2);
  }
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, im(px(3, 0)));
  ImGui::PushStyleVar(ImGuiStyleVar_FrameBorderSize, 1);
  ImGui::PushStyleColor(ImGuiCol_FrameBg, theme::well);
  ImGui::PushStyleColor(ImGuiCol_Border, theme::faded(theme::dim, 140));
  rows_in_sight(
      rows_.size(), [&](std::size_t row) { draw_row(ui, report->welds[rows_[row]], columns); }, pitch);
  caret_frames_ =
      wants_caret_ ? 3 : std::max(caret_frames_ - 1, 0);  // The row may have to scroll into sight.
  ImGui::PopStyleColor(2);
  ImGui::PopStyleVar(2);
  ImGui::EndTable();
}

}  // namespace pipefit
