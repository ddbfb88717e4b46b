#include "ui/panels/job/job_pane.hpp"

namespace pipefit {
namespace {

void draw_cells(const Rect& row, std::span<const std::string> cells, Rgba colour) {
  const float pitch = cells.size() > 4 ? 0.145F : 0.21F;
  for (std::size_t at = 0; at < cells.size(); ++at)
    draw::text(
        row.inset(px(4, 0)).at(at == 0 ? 0 : 1 - pitch * static_cast<float>(cells.size() - 1 - at), 0.5F),
        {at == 0 ? 0 : 1, 0.5F}, cells[at], colour);
}

/// The row of the order that is on the screen is lit, and the others show theirs when clicked.
void draw_comparison(Ui& ui, const PlanOptions& options) {
  const LotResults& results = ui.job.results;
  const std::size_t columns = !results.reaches.empty() || options.max_turns ? 5 : 4;
  const auto cells_of = [&](std::string_view title, const Verdict& verdict) {
    return std::array{std::string(title),
                      options.zones.empty() ? fmt::format("{:.3f}", verdict.worst_judged_mm)
                                            : fmt::format("{:.0f}%", 100 * verdict.worst_share),
                      fmt::format("{:.3f}", verdict.mean_mm), grouped(verdict.passing),
                      grouped(verdict.turns)};
  };
  const auto add = [&](const std::array<std::string, 5>& cells) {
    ImGui::Dummy({room().x, px(14)});
    draw_cells(last_item(), std::span(cells).first(columns), theme::dim);
  };
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, im(px(0, 2)));
  add({options.zones.empty() ? "Hi-lo, mm" : "Of the limit; mm", "worst", "mean", "pass", "turns"});
  const std::string_view active =
      ui.view.ordering ? name_in(ordering_names, *ui.view.ordering) : name_of(options.method);
  for (const auto& [key, title, verdict] : compared_orders(*results.summary)) {
    const Rect row = surface(ui, fmt::format("order {}", key), {room().x, px(18)});
    draw::box(row, key == active ? theme::accent : ImGui::IsItemHovered() ? theme::hover : theme::control, 3);
    draw_cells(row, std::span<const std::string>(cells_of(title, verdict)).first(columns),
               key == active ? theme::white : theme::text);
    hint("Click to see the string in this order. The plan stays as it is.");
    if (was_tapped()) ui.issue("preview-order", key == name_of(options.method) ? "none" : key);
  }
  if (const auto& other = results.alternatives.other_goal)
    add(cells_of(other->goal == PlanGoal::passing ? "Fewest failing" : "Least worst", other->verdict));
  for (const auto& [rule, without] : results.alternatives.rule_costs)
    add(cells_of(fmt::format("No {}", rule), without));
  for (const auto& [reach, verdict] : results.reaches) add(cells_of(fmt::format("Reach {}", reach), verdict));
  ImGui::PopStyleVar();
  ImGui::Spacing();
}

}  // namespace

void draw_result(Ui& ui) {
  const Report& report = *ui.job.report;
  const Verdict& verdict = report.verdict;
  const WeldRow& worst = report.welds[verdict.worst_weld];
  label(hilo_text(std::max(verdict.worst_judged_mm, worst.decisive_mm()), worst.limit_mm, 3) + " mm",
        verdict.passing == verdict.welds ? theme::pass : theme::fail, Face::large);
  explain("hi-lo");
  ImGui::SameLine();
  draw::text(vec(ImGui::GetCursorScreenPos()) + px(0, 6), {0, 0},
             fmt::format("worst of {} weld{}", grouped(static_cast<double>(verdict.welds)),
                         verdict.welds == 1 ? "" : "s"),
             theme::dim);
  ImGui::NewLine();
  if (verdict.made < verdict.welds) {
    label(verdict.proved_optimal ? "Proved optimal" : "Not proved optimal",
          verdict.proved_optimal ? theme::pass : theme::limit, Face::small);
    if (ImGui::IsItemHovered())
      hint(fmt::format("{} {} {}", bound_verdict(report), limiting_verdict(report), rules_verdict(report)));
  }
  // A crew has marks painted, so other orders are no choice any more.
  if (ui.job.results.summary && (!ui.job.is_held() || ui.view.ordering || !ui.job.results.reaches.empty()))
    draw_comparison(ui, report.options());
  if (const auto& shortfall = ui.job.results.shortfall)
    paragraph(shortfall_verdict(report.options(), *shortfall), theme::fail);
  for (const std::string& alert : {breach_verdict(report), shortness_verdict(report)})
    if (!alert.empty()) paragraph(alert, theme::fail);
  for (const Brief& brief : ui.briefs.of(ui.job.report, [&] { return briefs_of(report); })) {
    paragraph(brief.figure, theme::text);
    hint(brief.verdict);
  }
}

}  // namespace pipefit
