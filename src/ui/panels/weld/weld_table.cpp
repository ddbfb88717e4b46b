#include "ui/panels/weld/weld_table.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "core/wall.hpp"
#include "ui/panels/widgets.hpp"
#include "workflow/naming.hpp"

namespace pipefit {
namespace {

constexpr std::array titles{"Weld", "Fixed end", "Loose end", "Hi-lo, mm", "Judged",   "Limit",
                            "Mark", "Rotation",  "State",     "Outside",   "Mid-wall", "SCF"};
constexpr std::size_t wall_columns = 3;

std::optional<WallFigures> wall_at(const Lot& lot, const Weld& weld) {
  const auto walls = WallPair::of(lot, weld.fixed, weld.loose);
  return walls && !weld.awaiting_scan ? std::optional(walls->figures(weld.fit.step)) : std::nullopt;
}

std::string_view state_of(const Plan& plan, std::uint32_t at) {
  const Weld& weld = plan.welds[at];
  if (!plan.passes(at)) return weld.awaiting_scan ? "awaits scan" : "fails";
  return plan.is_made(at) ? "made" : weld.by_hand ? "set by hand" : weld.changed ? "changed" : "passes";
}

/// What a column sorts by: a text, then a number.
std::pair<std::string_view, double> key_of(const Lot& lot, const Plan& plan, std::uint32_t at, int column) {
  const Weld& weld = plan.welds[at];
  const WallFigures wall = wall_at(lot, weld).value_or(WallFigures{});
  const std::array<std::pair<std::string_view, double>, titles.size()> keys{
      {{"", at},
       {lot.names[weld.fixed.pipe()], 0},
       {lot.names[weld.loose.pipe()], 0},
       {"", weld.fit.hilo},
       {"", weld.judged_mm()},
       {"", plan.limit_at(at)},
       {"", mark_deg(weld.fit.step, lot.points)},
       {"", weld.fit.step},
       {state_of(plan, at), 0},
       {"", wall.outside_hilo_mm},
       {"", wall.midwall_offset_mm},
       {"", wall.scf}}};
  return keys.at(column);
}

void draw_row(Ui& ui, const Plan& plan, std::uint32_t at) {
  const Lot& lot = *ui.job.lot();
  const Weld& weld = plan.welds[at];
  const Rgba colour = !plan.passes(at)               ? theme::fail
                      : weld.changed || weld.by_hand ? theme::limit
                                                     : theme::text;
  ImGui::TableNextColumn();
  if (selectable(static_cast<int>(at), weld_name(plan, at), ui.view.is_selected(at), colour,
                 ImGuiSelectableFlags_SpanAllColumns))
    click_weld(ui, std::min<std::size_t>(at, ui.job.plan()->welds.size() - 1));
  offer_menu(ui, at);
  const auto unless_void = [&](const std::string& figure) { return weld.awaiting_scan ? "" : figure; };
  for (const std::string& text :
       {lot.label(weld.fixed), lot.label(weld.loose), unless_void(fmt::format("{:.3f}", weld.fit.hilo)),
        unless_void(fmt::format("{:.3f}", weld.judged_mm())), fmt::format("{}", plan.limit_at(at)),
        unless_void(fmt::format("{:.1f}°", mark_deg(weld.fit.step, lot.points))),
        unless_void(fmt::format("{:.1f}°", rotation_deg(weld.fit.step, lot.points))),
        std::string(state_of(plan, at))}) {
    ImGui::TableNextColumn();
    label(text, colour);
  }
  if (lot.outside.empty()) return;
  const auto wall = wall_at(lot, weld);
  const WallFigures figures = wall.value_or(WallFigures{});
  for (const double figure : {double{figures.outside_hilo_mm}, figures.midwall_offset_mm, figures.scf}) {
    ImGui::TableNextColumn();
    if (wall) label(fmt::format("{:.3f}", figure), colour);
  }
}

}  // namespace

void WeldTable::draw(Ui& ui) {
  const Plan* plan = shown_plan(ui.job, ui.view);
  if (plan == nullptr) return label("Sort the pipes to see their welds here.", theme::dim);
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
  if (const std::pair wanted(ui.job.plan_revision, plan); std::exchange(sorted_for_, wanted) != wanted ||
                                                          specs.SpecsDirty ||
                                                          rows_.size() != plan->welds.size()) {
    specs.SpecsDirty = false;
    rows_.resize(plan->welds.size());
    std::iota(rows_.begin(), rows_.end(), 0);
    std::vector<std::pair<std::string_view, double>> keys(rows_.size());
    for (const std::uint32_t at : rows_)
      keys[at] = key_of(*ui.job.lot(), *plan, at, specs.Specs->ColumnIndex);
    std::ranges::stable_sort(rows_, {}, [&](std::uint32_t at) { return keys[at]; });
    if (specs.Specs->SortDirection == ImGuiSortDirection_Descending) std::ranges::reverse(rows_);
  }

  const float pitch = ImGui::GetTextLineHeight() + 2 * ImGui::GetStyle().CellPadding.y;
  if (std::exchange(followed_weld_, ui.view.selected.back()) != ui.view.selected.back()) {
    const float y = pitch * static_cast<float>(std::ranges::find(rows_, followed_weld_) - rows_.begin());
    if (y < ImGui::GetScrollY() || y + 2 * pitch > ImGui::GetScrollY() + ImGui::GetWindowHeight())
      ImGui::SetScrollY(y + pitch - ImGui::GetWindowHeight() / 2);
  }
  ImGuiListClipper clipper;
  for (clipper.Begin(static_cast<int>(rows_.size()), pitch); clipper.Step();)
    for (int row = clipper.DisplayStart; row < clipper.DisplayEnd; ++row) draw_row(ui, *plan, rows_[row]);
  ImGui::EndTable();
}

}  // namespace pipefit
