#include "ui/panels/weld/weld_panel.hpp"

#include <algorithm>
#include <utility>

#include "project/plan_phrases.hpp"
#include "ui/panels/weld/weld_plots.hpp"
#include "ui/panels/widgets.hpp"

namespace pipefit {
namespace {

void draw_title(Ui& ui, const Weld& weld, std::size_t lead, bool made) {
  const bool passes = ui.display.string().passes();
  const std::size_t others = ui.view.trial ? 0 : ui.view.selected.size() - 1;
  const Rect row = Rect::sized(vec(ImGui::GetCursorScreenPos()), {room().x, px(21)});
  const std::string title = ui.view.trial ? "Trial"
                                          : fmt::format("Weld {}{}", ui.job.plan()->tag_at(lead).text(),
                                                        others > 0 ? fmt::format(" +{}", others) : "");
  draw::text(row.low, {0, 0}, title, theme::text, Face::large);
  draw::text(row.low + glm::vec2(draw::measure(title, Face::large).x + px(8), px(6)), {0, 0},
             made           ? "made"
             : weld.by_hand ? "set by hand"
             : weld.changed ? "changed"
                            : "",
             theme::limit);
  draw::text(row.at(1, 0), {1, 0},
             weld.awaiting_scan ? "awaits a scan"
                                : fmt::format("{:.3f} mm  {}", weld.judged_mm(), passes ? "passes" : "fails"),
             passes ? theme::pass : theme::fail, Face::large);
  ImGui::Dummy(im(row.size()));
  explain("hi-lo");
}

void draw_rotation_controls(Ui& ui, const Weld& weld, bool made) {
  const std::uint32_t points = ui.job.lot()->points;
  auto rotation = static_cast<float>(rotation_deg(weld.fit.step, points));
  ImGui::BeginDisabled(made);
  ImGui::SetNextItemWidth(-px(76));
  if (ImGui::SliderFloat("##rotation", &rotation, 0,
                         static_cast<float>(rotation_deg(static_cast<Step>(points - 1), points)),
                         "rotation %.1f°") &&
      std::isfinite(rotation) && step_for_rotation(rotation, points) != weld.fit.step)
    ui.issue("scrub", rotation_deg(step_for_rotation(rotation, points), points));
  if (ImGui::IsItemDeactivated()) ui.issue("scrub", "end");
  ui.places["rotation"] = last_item();
  explain("rotation");
  ImGui::SameLine();
  button(ui, "Best fit", {"best-fit"}, -1, weld.by_hand ? Weight::primary : Weight::plain);
  ImGui::EndDisabled();
}

std::string mark_text(const Ui& ui, const Weld& weld) {
  if (weld.awaiting_scan) return "No mark: an end was cut, and these plots are of its old scan";
  const Lot& lot = *ui.job.lot();
  const auto window =
      ui.job.project->rule().window(weld.fixed, weld.loose, weld.fit.step, ui.display.string().limit_mm);
  std::string mark = fmt::format("Mark at {:.1f}°", mark_deg(weld.fit.step, lot.points));
  if (!window) return mark;
  if (window->any) return mark + "; any rotation passes";
  if (window->below_deg + window->above_deg == 0) return mark + "; a step either way fails";
  return fmt::format("{}, window −{:.1f}° to +{:.1f}°{}", mark, window->below_deg, window->above_deg,
                     window->is_tight() ? ": tight" : "");
}

/// What the yard's rules make of the weld.
std::string rules_text(const Ui& ui, const Weld& weld) {
  const Plan* plan = ui.job.plan();
  if (plan == nullptr) return "";
  const ShownString& shown = ui.display.string();
  std::vector<std::string> parts;
  if (plan->options.has_errors())
    parts.push_back(fmt::format("Judged with errors; {:.3f} mm at the mark.", weld.fit.hilo));
  if (plan->options.has_seam_rule())
    parts.push_back(fmt::format(
        "Seams {:.0f}° apart{}.", std::abs(Plan::seam_offset_deg(weld, *ui.job.lot())),
        ui.job.project->rule().allows(weld.fixed, weld.loose, weld.fit.step) ? "" : ": too near"));
  if (const PipePose& loose = shown.layout.pipes[shown.lead + 1]; plan->options.seam_within && !ui.view.trial)
    parts.push_back(
        fmt::format("Loose seam {}.", seam_place(signed_degrees(loose.roll_deg + loose.seam_deg))));
  if (weld.zone) parts.push_back(fmt::format("Zone {}.", plan->options.zones[*weld.zone].title()));
  return fmt::format("{}", fmt::join(parts, " "));
}

void draw_partners(Ui& ui, const Weld& weld, std::size_t rows) {
  if (!ui.job.results.partners || !ImGui::BeginTable("partners", 2)) return;
  const Font font(Face::small);
  for (const End end : {weld.fixed, weld.loose}) {
    ImGui::TableNextColumn();
    label(end == weld.fixed ? "Best for the fixed end" : "Best for the loose end",
          end == weld.fixed ? colours::fixed_end : colours::loose_end, Face::small);
    explain("partners");
    const auto partners = ui.job.results.partners->lists.of(end);
    ImGui::PushID(static_cast<int>(end.index));
    for (const Partner& partner : partners.first(std::min(rows, partners.size()))) {
      const std::string text = fmt::format("{:.3f}   {}", partner.hilo, ui.job.lot()->label(partner.end));
      if (selectable(static_cast<int>(partner.end.index), text,
                     partner.end == weld.fixed || partner.end == weld.loose))
        try_pair(ui, end == weld.fixed ? end : partner.end, end == weld.fixed ? partner.end : end);
    }
    ImGui::PopID();
  }
  ImGui::EndTable();
}

void draw_yard_buttons(Ui& ui, const Weld& weld, std::size_t lead) {
  if (ui.view.trial) {
    if (ui.job.plan() != nullptr)
      button(ui, "Back to the plan", {"select", std::to_string(ui.view.selected.back() + 1)}, -1);
    return;
  }
  const std::string number = std::to_string(lead + 1);
  const float half = (room().x - px(30)) / 2 - ImGui::GetStyle().ItemSpacing.x;
  button(ui, "Welded up to here", {"welded", number}, half);
  ImGui::SameLine();
  const std::string& name = ui.job.lot()->names[ui.view.pipe.value_or(weld.loose.pipe())];
  button(ui, "##reject", {"choices", "reject", name}, half);
  ImGui::PushClipRect(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(), true);
  draw::text(last_item().centre(), {0.5F, 0.5F}, "Reject " + name, theme::text, Face::body);
  ImGui::PopClipRect();
  ImGui::SameLine();
  if (button(ui, "…", {}, -1)) ImGui::OpenPopup("more");
  hint("Hold the pipe, cut it back, or record this weld alone");
  if (!ImGui::BeginPopup("more")) return;
  const bool made = ui.job.plan()->is_made(lead);
  menu_item(ui, made ? "This weld is not made after all" : "Only this weld is made",
            {made ? "not-made" : "made", number});
  menu_item(ui, "Type in a reading", {"tab", "readings"});
  menu_item(ui, "Hold the pipe…", {"choices", "hold", name});
  menu_item(ui, made ? "Cut the weld out…" : "Cut an end back…", {"dialog", "cut-back"});
  ImGui::EndPopup();
}

}  // namespace

void WeldPanel::draw_end_chooser(Ui& ui, const Weld& weld, bool fixed) {
  const Lot& lot = *ui.job.lot();
  const End own = fixed ? weld.fixed : weld.loose;
  const End other = fixed ? weld.loose : weld.fixed;
  const Rect box = Rect::sized(vec(ImGui::GetCursorScreenPos()),
                               {ImGui::CalcItemWidth() - ImGui::GetFrameHeight(), ImGui::GetFrameHeight()});
  ui.places[fixed ? "fixed-end" : "loose-end"] = box;
  if (ImGui::BeginCombo(fixed ? "##fixed-end" : "##loose-end", "", ImGuiComboFlags_HeightLargest)) {
    if (ImGui::IsWindowAppearing()) {
      filter_ = {};
      ImGui::SetKeyboardFocusHere();
    }
    ImGui::SetNextItemWidth(-1);
    const bool entered = ImGui::InputTextWithHint("##find", "Find a pipe", filter_.data(), filter_.size(),
                                                  ImGuiInputTextFlags_EnterReturnsTrue);
    const ImGuiTextFilter filter(filter_.data());
    std::vector<End> ends;
    for (End end; end.index < lot.ends(); ++end.index)
      if (end.pipe() != other.pipe() && filter.PassFilter(lot.label(end).c_str())) ends.push_back(end);
    std::optional<End> chosen = entered && !ends.empty() ? std::optional(ends.front()) : std::nullopt;
    ImGui::BeginChild("ends", {0, px(200)});
    ImGuiListClipper clipper;
    for (clipper.Begin(static_cast<int>(ends.size())); clipper.Step();)
      for (int row = clipper.DisplayStart; row < clipper.DisplayEnd; ++row)
        if (selectable(row, lot.label(ends[row]), ends[row] == own)) chosen = ends[row];
    ImGui::EndChild();
    if (chosen) {
      try_pair(ui, fixed ? *chosen : other, fixed ? other : *chosen);
      ImGui::CloseCurrentPopup();
    }
    ImGui::EndCombo();
  }
  ImGui::PushClipRect(im(box.low), im(box.high), true);
  draw::text(box.at(0, 0.5F) + px(7, 0), {0, 0.5F}, lot.label(own),
             fixed ? colours::fixed_end : colours::loose_end, Face::body);
  ImGui::PopClipRect();
}

void WeldPanel::draw(Ui& ui) {
  const ShownString& shown = ui.display.string();
  if (shown.welds.empty()) return heading("Weld");
  const Weld& weld = shown.weld();
  const WeldRule rule = ui.job.project->rule();
  if (const std::tuple wanted(ui.job.lot_revision, weld.fixed, weld.loose, rule.pair_rule());
      std::exchange(curves_for_, wanted) != wanted) {
    curves_ = {rule.measured_curve(weld.fixed, weld.loose),
               {},
               rule.pair_rule().forbidden(weld.fixed, weld.loose),
               rule.pair_rule().miss_steps};
    curves_.judged = rule.judged_curve(curves_.measured);
  }
  const bool made = !ui.view.trial && ui.job.plan()->is_made(shown.lead);

  // The plots share what the rows of text leave, up to a point; after that the partner lists grow.
  const float spare = room().y - px(196);
  const float stretch = std::clamp(spare / px(242), 0.7F, 1.35F);
  draw_title(ui, weld, shown.lead, made);
  const float half = share_of_row(2);
  for (const bool fixed : {true, false}) {
    if (!fixed) ImGui::SameLine();
    ImGui::SetNextItemWidth(half);
    draw_end_chooser(ui, weld, fixed);
  }
  draw_end_views(ui, weld, std::min(px(100) * stretch, share_of_row(3)));
  draw_gap_plot(ui, weld, px(62) * stretch);
  draw_rotation_plot(ui, weld, curves_, px(80) * stretch, made);
  draw_rotation_controls(ui, weld, made);
  label(mark_text(ui, weld), theme::dim, Face::small);
  explain("mark");
  if (const std::string rules = rules_text(ui, weld); !rules.empty()) paragraph(rules);
  draw_yard_buttons(ui, weld, shown.lead);
  draw_partners(ui, weld, static_cast<std::size_t>(std::clamp((room().y - px(18)) / px(18), 2.0F, 12.0F)));
}

}  // namespace pipefit
