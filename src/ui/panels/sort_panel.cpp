#include "project/plan_phrases.hpp"
#include "ui/panels/plain_panels.hpp"
#include "ui/panels/widgets.hpp"
#include "workflow/verdict.hpp"

namespace pipefit {
namespace {

void draw_yard_options(Ui& ui, const PlanOptions& options) {
  setting_row(ui, "Keep best", "keep", "all");
  setting_row(ui, "Stalks", "stalks", "1");
  setting_row(ui, "Stalk length, m", "stalk-length", "any");
  setting_switch(ui, "No flip", "no-flip", options.no_flip);
  ImGui::SameLine();
  setting_switch(ui, "Ring", "ring", options.ring);
  ImGui::SameLine();
  setting_switch(ui, "Passing", "only-passing", options.only_passing);
  setting_row(ui, "Tape Ø, mm", "tape-diameter", "in the bore");
  setting_choice(ui, "Paper", "paper", paper_names, static_cast<std::size_t>(ui.job.settings.sheet.paper));
}

void draw_row(std::span<const std::string> cells, Rgba colour) {
  const Rect row = Rect::sized(vec(ImGui::GetCursorScreenPos()), {room().x, px(12)});
  const float pitch = cells.size() > 4 ? 0.145F : 0.21F;
  for (std::size_t at = 0; at < cells.size(); ++at)
    draw::text(row.at(at == 0 ? 0 : 1 - pitch * static_cast<float>(cells.size() - 1 - at), 0),
               {at == 0 ? 0 : 1, 0}, cells[at], colour);
  ImGui::Dummy(im(row.size()));
}

void draw_comparison(const LotResults& results, const PlanOptions& options) {
  const std::size_t columns = !results.reaches.empty() || options.max_turns ? 5 : 4;
  const auto add = [&](const std::array<std::string, 5>& cells, Rgba colour) {
    draw_row(std::span(cells).first(columns), colour);
  };
  const auto add_outcome = [&](const std::string& title, const Outcome& outcome) {
    add({title,
         options.zones.empty() ? fmt::format("{:.3f}", outcome.worst_judged_mm)
                               : fmt::format("{:.0f}%", 100 * outcome.worst_share),
         fmt::format("{:.3f}", outcome.mean_mm), grouped(outcome.passing), grouped(outcome.turns)},
        title == "Best" ? theme::text : theme::dim);
  };
  add({"", "worst", "mean", "pass", "turns"}, theme::dim);
  for (const auto& [key, title, outcome] : compared_orders(*results.summary))
    add_outcome(std::string(title), outcome);
  for (const auto& [rule, without] : results.rule_costs) add_outcome(fmt::format("No {}", rule), without);
  for (const auto& [reach, outcome] : results.reaches) add_outcome(fmt::format("Reach {}", reach), outcome);
}

void draw_result(Ui& ui, const Plan& plan) {
  const bool passes = plan.passing() == plan.welds.size();
  label(fmt::format("{:.3f} mm", plan.worst_judged_mm()), passes ? theme::pass : theme::fail, Face::large);
  explain("hi-lo");
  ImGui::SameLine();
  draw::text(vec(ImGui::GetCursorScreenPos()) + px(0, 6), {0, 0},
             fmt::format("worst of {} weld{}", grouped(static_cast<double>(plan.welds.size())),
                         plan.welds.size() == 1 ? "" : "s"),
             theme::dim);
  ImGui::NewLine();
  paragraph(bound_verdict(plan), plan.proved_optimal() ? theme::pass : theme::dim);
  explain("bound");

  if (ui.job.results.summary) draw_comparison(ui.job.results, plan.options);
  if (const auto& shortfall = ui.job.results.shortfall)
    paragraph(shortfall_verdict(plan, *shortfall), theme::fail);
  if (const std::string shortness = shortness_verdict(plan); !shortness.empty())
    paragraph(shortness, theme::fail);
  const auto& misses = ui.job.results.misses;
  for (const std::string& line :
       {stock_verdict(*ui.job.lot(), plan), error_verdict(plan), rules_verdict(plan),
        limiting_verdict(*ui.job.lot(), plan), misses ? miss_verdict(*misses) : ""})
    if (!line.empty()) paragraph(line);
}

}  // namespace

void draw_sort_panel(Ui& ui) {
  const PlanOptions& options = ui.job.settings.plan;
  heading("3  Sort");
  explain("string");
  setting_choice(ui, "Method", "method", method_names, static_cast<std::size_t>(options.method));
  setting_field(ui, "Hi-lo limit, mm", "limit", fmt::format("{}", options.limit_mm));
  if (ImGui::TreeNodeEx("Spares, stalks and sheet", ImGuiTreeNodeFlags_NoTreePushOnOpen))
    draw_yard_options(ui, options);

  const bool rules_shown = ImGui::TreeNodeEx("The yard's rules", ImGuiTreeNodeFlags_NoTreePushOnOpen);
  ui.places["rules"] = last_item();
  if (rules_shown) draw_rules(ui);
  const Plan* plan = ui.job.plan();
  const float half = share_of_row(2);
  button(
      ui, "Sort", {"sort"}, half,
      plan == nullptr || plan->options != ui.job.project->taped(options) ? Weight::primary : Weight::plain);
  ImGui::SameLine();
  ImGui::BeginDisabled(plan == nullptr);
  button(ui, "Marking sheet…", {"dialog", "sheet"}, half);
  ImGui::EndDisabled();
  if (plan != nullptr) draw_result(ui, *plan);
}

}  // namespace pipefit
