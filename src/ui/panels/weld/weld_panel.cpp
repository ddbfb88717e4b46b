#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "core/wall.hpp"
#include "io/sheet/figures.hpp"
#include "report/phrases.hpp"
#include "ui/panels/plain_panels.hpp"
#include "ui/panels/weld/weld_plots.hpp"
#include "ui/panels/widgets.hpp"
#include "workflow/naming.hpp"

namespace pipefit {
namespace {

/// What is to be machined for the weld; empty if nothing is.
std::string counterbore_text(const Ui& ui, const Weld& weld) {
  std::vector<std::string> parts;
  for (const std::size_t side : {0, 1}) {
    if (weld.cuts.at(side).pending_mm() == 0) continue;
    const CutFigures cut =
        cut_figures(ui.job.project->scanned(), weld.end(side), weld.cuts.at(side).radius_mm);
    parts.push_back(fmt::format("Counterbore {} to Ø {:g} mm: {:.2f} mm deep, {:.0f} mm², leaving {:.2f} mm.",
                                ui.job.lot()->label(weld.end(side)), cut.diameter_mm, cut.depth_mm,
                                cut.metal_mm2, cut.wall_left_mm));
  }
  return fmt::format("{}", fmt::join(parts, " "));
}

void draw_title(Ui& ui, const WeldRow& weld, std::size_t lead) {
  const std::size_t others = ui.view.trial ? 0 : ui.view.selected.size() - 1;
  const Rect row = Rect::sized(vec(ImGui::GetCursorScreenPos()), {room().x - px(corner_width), px(21)});
  const std::string title = ui.display.string().title(lead) + (others > 0 ? fmt::format(" +{}", others) : "");
  draw::text(row.low, {0, 0}, title, theme::text, Face::large);
  const std::string_view state = ui.view.ordering && !ui.view.trial ? "preview"
                                 : weld.made                        ? "made"
                                 : weld.by_hand                     ? "set by hand"
                                 : weld.changed                     ? "changed"
                                                                    : "";
  const float indent = draw::measure(title, Face::large).x + px(8);
  draw::text(row.low + glm::vec2(indent, px(6)), {0, 0}, state, theme::limit);
  const std::string verdict = step_phrase(weld) + (weld.passes()  ? "  passes"
                                                   : weld.fails() ? "  fails"
                                                   : weld.mark    ? "  awaits a gauge"
                                                                  : "");
  const float left = row.width() - indent - draw::measure(state).x - px(6);
  draw::text(row.at(1, 0.5F), {1, 0.5F}, verdict, weld.passes() ? theme::pass : theme::fail,
             draw::measure(verdict, Face::large).x <= left ? Face::large : Face::strong);
  ImGui::Dummy(im(row.size()));
  explain("hi-lo");
}

void draw_mark_controls(Ui& ui, const Marks& marks, const WeldRow& weld) {
  auto mark = static_cast<float>(marks.present);
  const double degrees = marks.degrees(marks.present);
  ImGui::BeginDisabled(!ui.display.string().can_turn);
  ImGui::SetNextItemWidth(-px(76));
  if (slider(ui, "mark", mark, {0, marks.points - 1},
             !weld.mark ? "no mark"
                        : fmt::format("mark {}{:.1f}°",
                                      marks.tape ? mark_phrase(marks.tape, degrees) + "  ·  " : "", degrees)))
    marks.scrub_to(ui, static_cast<std::uint32_t>(std::lround(mark)));
  if (ImGui::IsItemDeactivated()) ui.issue("scrub", "end");
  explain("mark");
  ImGui::SameLine();
  button(ui, "Best fit", {"best-fit"}, -1, weld.by_hand ? Weight::primary : Weight::plain);
  ImGui::EndDisabled();
}

std::string tape_and_window(const WeldRow& weld) {
  if (!weld.mark) return "No mark: an end was cut, and these plots are of its old scan";
  const auto& window = weld.mark->window;
  std::string tape = !weld.tape              ? "Outside not known"
                     : weld.tape->is_outside ? "Tape outside"
                                             : "Tape in the bore";
  if (!window) return tape;
  if (window->any) return tape + "; any mark passes";
  if (window->below_deg + window->above_deg == 0) return tape + "; a step either way fails";
  return fmt::format("{}; window {}{}{}", tape, window_text(weld.figures(), weld.mark->mark_deg).first,
                     weld.tape ? " mm" : "", window->is_tight() ? ": tight" : "");
}

/// What the yard's rules make of the weld.
std::string rules_text(const Ui& ui, const WeldRow& weld) {
  const Plan* plan = ui.job.plan();
  if (plan == nullptr) return "";
  const ShownString& shown = ui.display.string();
  std::vector<std::string> parts;
  if (weld.measures_over()) parts.push_back(fmt::format("Gauged at {:g} mm.", *weld.measured_mm));
  if (plan->options.has_errors() && weld.mark)
    parts.push_back(fmt::format("Judged with errors; {:.3f} mm at the mark.", weld.mark->hilo_mm));
  if (weld.mark && weld.mark->seam_gap_deg)
    parts.push_back(fmt::format("Seams {:.0f}° apart{}.", *weld.mark->seam_gap_deg,
                                weld.mark->keeps_seams ? "" : ": too near"));
  if (const PipePose& loose = shown.layout.pipes[shown.lead + 1]; plan->options.seam_within && !ui.view.trial)
    parts.push_back(
        fmt::format("Loose seam {}.", seam_place(signed_degrees(loose.roll_deg + loose.seam_deg))));
  if (weld.zone) parts.push_back(fmt::format("Zone {}.", plan->options.zones[*weld.zone].title()));
  return fmt::format("{}", fmt::join(parts, " "));
}

void draw_partners(Ui& ui, const Weld& weld, std::size_t rows) {
  if (rows == 0 || !ui.job.results.partners || !ImGui::BeginTable("partners", 2)) return;
  const Font font(Face::small);
  for (const End end : {weld.fixed, weld.loose}) {
    ImGui::TableNextColumn();
    label(end == weld.fixed ? "Best for the fixed end" : "Best for the loose end",
          end == weld.fixed ? theme::fixed_end : theme::loose_end, Face::small);
    explain("partners");
    const auto partners = ui.job.results.partners->lists.of(end);
    ImGui::PushID(static_cast<int>(end.index));
    for (const Partner& partner : partners.first(std::min(rows, partners.size()))) {
      const auto [kind, where] =
          ui.job.plan() != nullptr ? whereabouts(*ui.job.report, partner.end) : Whereabouts{};
      const std::string text = fmt::format(
          "{:.3f}  {}", partner.hilo,
          draw::fitted(ui.job.lot()->short_label(partner.end), room().x - draw::measure(where).x - px(38)));
      if (selectable(static_cast<int>(partner.end.index), text,
                     partner.end == weld.fixed || partner.end == weld.loose))
        try_pair(ui, end == weld.fixed ? end : partner.end, end == weld.fixed ? partner.end : end);
      draw::text(last_item().at(1, 0.5F) - px(5, 0), {1, 0.5F}, where,
                 kind == Whereabouts::Kind::spare       ? theme::pass
                 : kind == Whereabouts::Kind::set_aside ? theme::fail
                                                        : theme::dim);
    }
    ImGui::PopID();
  }
  ImGui::EndTable();
}

void draw_yard_buttons(Ui& ui, const Weld& weld, std::size_t lead) {
  if (ui.view.trial) {
    if (ui.job.plan() != nullptr)
      button(ui, "Back to the plan", {"select", weld_word(ui.view.selected.back())}, -1);
    return;
  }
  if (ui.view.ordering) {
    button(ui, "Back to the plan", {"preview-order", "none"}, -1, Weight::primary);
    return;
  }
  if (!ui.job.is_job()) return;
  const std::string number = weld_word(lead);
  const float half = (room().x - px(30)) / 2 - ImGui::GetStyle().ItemSpacing.x;
  ImGui::BeginDisabled(lead < ui.job.report->verdict.welded);
  button(ui, "Welded up to here", {"welded", number}, half);
  ImGui::EndDisabled();
  ImGui::SameLine();
  const std::string& name = ui.job.lot()->names[ui.view.pipe.value_or(weld.loose.pipe())];
  button(ui, "##reject", {"choices", "reject", name}, half);
  draw::text(last_item().centre(), {0.5F, 0.5F},
             "Reject " + draw::fitted(ui.job.lot()->short_name(ui.view.pipe.value_or(weld.loose.pipe())),
                                      half - px(50), Face::body),
             theme::text, Face::body);
  ImGui::SameLine();
  if (button(ui, "…", {}, -1)) ui.menu = {static_cast<std::uint32_t>(lead), ui.view.pipe};
  hint("Hold the pipe, cut it back, or record this weld alone");
}

void draw_end_chooser(Ui& ui, const Weld& weld, bool fixed) {
  const Lot& lot = *ui.job.lot();
  const End own = fixed ? weld.fixed : weld.loose;
  const End other = fixed ? weld.loose : weld.fixed;
  const auto chosen =
      pick_name(ui, fixed ? "fixed-end" : "loose-end", lot.short_label(own),
                fixed ? theme::fixed_end : theme::loose_end, lot.ends(),
                [&](std::uint32_t end) { return End{end}.pipe() == other.pipe() ? "" : lot.label({end}); });
  if (chosen) try_pair(ui, fixed ? End{*chosen} : other, fixed ? other : End{*chosen});
}

}  // namespace

void draw_weld_panel(Ui& ui) {
  const ShownString& shown = ui.display.string();
  if (shown.welds.empty()) return heading("Weld");
  const Weld& weld = shown.weld();
  const Marks marks(ui);

  // The plots share what the rows of text leave, up to a point; after that the partner lists grow.
  const bool has_wall = WallPair::of(*ui.job.lot(), weld.fixed, weld.loose).has_value();
  const float stretch =
      std::clamp((room().y - px(ui.job.is_job() ? 190 : 164)) / px(has_wall ? 330 : 256), 0.8F, 1.8F);
  draw_title(ui, shown.row, shown.lead);
  const float half = share_of_row(2);
  for (const bool fixed : {true, false}) {
    if (!fixed) ImGui::SameLine();
    ImGui::SetNextItemWidth(half);
    draw_end_chooser(ui, weld, fixed);
  }
  draw_end_views(ui, weld, std::min(px(80) * stretch, share_of_row(3)));
  draw_gap_plot(ui, weld, px(84) * stretch);
  if (has_wall) draw_wall_plot(ui, weld, px(74) * stretch);
  draw_mark_plot(ui, marks, px(92) * stretch);
  draw_mark_controls(ui, marks, shown.row);
  label(tape_and_window(shown.row), theme::dim, Face::small);
  explain("mark");
  if (const std::string rules = rules_text(ui, shown.row); !rules.empty()) paragraph(rules, theme::text);
  if (const std::string cuts = counterbore_text(ui, weld); !cuts.empty()) paragraph(cuts, theme::cut_metal);
  draw_yard_buttons(ui, weld, shown.lead);
  draw_partners(ui, weld, static_cast<std::size_t>(std::clamp((room().y - px(15)) / px(18), 0.0F, 12.0F)));
}

}  // namespace pipefit
