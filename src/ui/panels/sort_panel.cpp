#include "ui/panels/plain_panels.hpp"
#include "ui/panels/widgets.hpp"
#include "workflow/verdict.hpp"

namespace pipefit {
namespace {

void draw_yard_options(Ui& ui, const PlanOptions& options) {
  setting_field(ui, "Keep best", "keep", text_of(options.keep), "all");
  setting_field(ui, "Stalks", "stalks", text_of(options.stalks), "1");
  setting_field(ui, "Stalk length, m", "stalk-length", text_of(options.stalk_length_m), "any");
  setting_switch(ui, "No flip", "no-flip", options.no_flip);
  ImGui::SameLine();
  setting_switch(ui, "Ring", "ring", options.ring);
  ImGui::SameLine();
  setting_switch(ui, "Passing", "only-passing", options.only_passing);
  setting_field(ui, "Tape Ø, mm", "tape-diameter", text_of(ui.job.settings.sheet.tape_diameter_mm),
                "in the bore");
  setting_choice(ui, "Paper", "paper", paper_names, static_cast<std::size_t>(ui.job.settings.sheet.paper));
}

void draw_row(std::array<std::string, 4> cells, Rgba colour, Face face = Face::small) {
  const Rect row = Rect::sized(vec(ImGui::GetCursorScreenPos()), {room().x, px(12)});
  constexpr std::array<float, 4> edges{0, 0.58F, 0.78F, 1};
  for (std::size_t at = 0; at < cells.size(); ++at)
    draw::text(row.at(edges.at(at), 0), {at == 0 ? 0 : 1, 0}, cells.at(at), colour, face);
  ImGui::Dummy(im(row.size()));
}

void draw_outcome(std::string_view title, const Outcome& outcome, Rgba colour) {
  draw_row({std::string(title), fmt::format("{:.3f}", outcome.worst_mm),
            fmt::format("{:.3f}", outcome.mean_mm), grouped(outcome.passing)},
           colour);
}

void draw_result(Ui& ui, const Plan& plan) {
  const bool passes = plan.passing() == plan.welds.size();
  label(fmt::format("{:.3f} mm", plan.worst_mm()), passes ? theme::pass : theme::fail, Face::large);
  explain("hi-lo");
  ImGui::SameLine();
  draw::text(vec(ImGui::GetCursorScreenPos()) + px(0, 6), {0, 0},
             fmt::format("worst of {} weld{}", grouped(static_cast<double>(plan.welds.size())),
                         plan.welds.size() == 1 ? "" : "s"),
             theme::dim);
  ImGui::NewLine();
  paragraph(bound_verdict(plan), plan.proved_optimal() ? theme::pass : theme::dim);
  explain("bound");

  if (const auto& summary = ui.job.results.summary) {
    draw_row({"", "worst", "mean", "pass"}, theme::dim);
    for (const auto& [title, outcome] : compared_orders(*summary))
      draw_outcome(title, outcome, title == "Best" ? theme::text : theme::dim);
  }
  if (const auto& shortfall = ui.job.results.shortfall)
    paragraph(shortfall_verdict(plan, *shortfall), theme::fail);
  if (const std::string stock = stock_verdict(*ui.job.lot(), plan); !stock.empty()) paragraph(stock);
  if (!plan.limiting_ends.empty()) paragraph(limiting_verdict(*ui.job.lot(), plan));
  if (const std::string changes = change_verdict(plan); !changes.empty()) paragraph(changes, theme::limit);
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

  const Plan* plan = ui.job.plan();
  const float half = share_of_row(2);
  button(ui, "Sort", {"sort"}, half,
         plan == nullptr || plan->options != options ? Weight::primary : Weight::plain);
  ImGui::SameLine();
  ImGui::BeginDisabled(plan == nullptr);
  button(ui, "Marking sheet…", {"dialog", "sheet"}, half);
  ImGui::EndDisabled();
  if (plan != nullptr) draw_result(ui, *plan);
}

}  // namespace pipefit
