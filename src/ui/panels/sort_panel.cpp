#include "project/settings.hpp"
#include "report/phrases.hpp"
#include "ui/panels/plain_panels.hpp"
#include "ui/panels/widgets.hpp"

namespace pipefit {
namespace {

/// A field for each entry, and an empty one for the next. Emptying a field takes its entry out.
template <typename Entry>
void draw_list(Ui& ui, std::string_view title, const std::string& setting, const std::vector<Entry>& entries,
               const char* example) {
  for (std::size_t edited = 0; edited <= entries.size(); ++edited) {
    caption(edited == 0 ? title : "", setting);
    const bool is_new = edited == entries.size();
    const auto typed = field(ui, is_new ? "new " + setting : fmt::format("{} field {}", setting, edited + 1),
                             is_new ? "" : spelt(entries[edited]), example);
    if (!typed) continue;
    Words words{setting + "s"};
    for (std::size_t at = 0; at <= entries.size(); ++at)
      if (at == edited ? typed != "none" : at < entries.size())
        words.push_back(at == edited ? *typed : spelt(entries[at]));
    ui.requests.push_back({words});
  }
}

void draw_wall_rules(Ui& ui) {
  setting_row(ui, "Outside limit, mm", "outside-limit", "none");
  setting_row(ui, "Greatest SCF", "max-scf", "any");
  setting_switch(ui, "Counterbore", "counterbore", ui.job.settings.plan.counterbore);
  setting_row(ui, "Least wall, mm", "min-wall", "needed to cut");
  setting_row(ui, "Diameter step, mm", "diameter-step", "0.1");
  setting_row(ui, "Cut margin, mm", "counterbore-margin", "0.05");
  ImGui::BeginDisabled(ui.job.plan() == nullptr || !ui.job.plan()->options.counterbore);
  button(ui, "Machinist's list…", {"dialog", "counterbores"}, -1);
  ImGui::EndDisabled();
}

void draw_rules(Ui& ui) {
  const PlanOptions& options = ui.job.settings.plan;
  setting_choice(ui, "Goal", "goal", goal_names, static_cast<std::size_t>(options.goal));
  setting_row(ui, "Mark error, °", "mark-error", "none");
  setting_row(ui, "Scan error, mm", "scan-error", "none");
  setting_row(ui, "Seams apart, °", "seam-apart", "any; or 100mm");
  setting_row(ui, "Seams within, °", "seam-within", "anywhere");
  setting_switch(ui, "Seams lie on the datums", "seams-on-datum", options.seams_on_datum);
  setting_row(ui, "Reach", "reach", "any pipe");
  setting_row(ui, "Most turns", "max-turns", "any");
  draw_list(ui, "Pins", "pin", options.pins, "add: P0007@1");
  draw_list(ui, "Zones", "zone", options.zones, "add: 1-30:0.3:name");
  button_row(ui, {{"Read zones…", {"dialog", "zones"}},
                  {"Compare reaches", {"compare-reach"}, ui.job.plan() != nullptr}});
}

void draw_yard_options(Ui& ui, const PlanOptions& options) {
  setting_row(ui, "Keep best", "keep", "all");
  setting_row(ui, "Pipe length, m", "pipe-length", "the tally's");
  setting_row(ui, "Stalks", "stalks", "1");
  setting_row(ui, "Stalk length, m", "stalk-length", "any");
  setting_switch(ui, "No flip", "no-flip", options.no_flip);
  ImGui::SameLine();
  setting_switch(ui, "Ring", "ring", options.ring);
  ImGui::SameLine();
  setting_switch(ui, "Passing", "only-passing", options.only_passing);
  setting_row(ui, "Tape Ø, mm", "tape-diameter", "the outside; or bore");
  setting_choice(ui, "Paper", "paper", paper_names, static_cast<std::size_t>(ui.job.settings.sheet.paper));
}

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
  add({"Click to see", "worst", "mean", "pass", "turns"});
  const std::string_view active =
      ui.view.ordering ? name_in(ordering_names, *ui.view.ordering) : name_of(options.method);
  for (const auto& [key, title, verdict] : compared_orders(*results.summary)) {
    const Rect row = surface(ui, fmt::format("order {}", key), {room().x, px(18)});
    draw::box(row,
              key == active ? theme::faded(theme::accent, 150)
                            : theme::faded(theme::control, ImGui::IsItemHovered() ? 255 : 120),
              3);
    draw_cells(row, std::span<const std::string>(cells_of(title, verdict)).first(columns), theme::text);
    if (was_tapped()) ui.issue("preview-order", key == name_of(options.method) ? "none" : key);
  }
  for (const auto& [rule, without] : results.rule_costs) add(cells_of(fmt::format("No {}", rule), without));
  for (const auto& [reach, verdict] : results.reaches) add(cells_of(fmt::format("Reach {}", reach), verdict));
  ImGui::PopStyleVar();
  ImGui::Spacing();
}

void draw_result(Ui& ui, const Report& report) {
  const Verdict& verdict = report.verdict;
  label(fmt::format("{:.3f} mm",
                    std::max(verdict.worst_judged_mm, report.welds[verdict.worst_weld].decisive_mm())),
        verdict.passing == verdict.welds ? theme::pass : theme::fail, Face::large);
  explain("hi-lo");
  ImGui::SameLine();
  draw::text(vec(ImGui::GetCursorScreenPos()) + px(0, 6), {0, 0},
             fmt::format("worst of {} weld{}", grouped(static_cast<double>(verdict.welds)),
                         verdict.welds == 1 ? "" : "s"),
             theme::dim);
  ImGui::NewLine();
  if (!ui.job.recipe)
    for (const std::string& warning : ui.job.project->prepared->warnings)
      paragraph(fmt::format("Warning: {}.", warning), theme::fail);
  paragraph(bound_verdict(report), verdict.proved_optimal ? theme::pass : theme::dim);
  explain("bound");

  if (ui.job.results.summary) draw_comparison(ui, report.options());
  if (const auto& shortfall = ui.job.results.shortfall)
    paragraph(shortfall_verdict(report.options(), *shortfall), theme::fail);
  for (const std::string& alert : {breach_verdict(report), shortness_verdict(report)})
    if (!alert.empty()) paragraph(alert, theme::fail);

  const auto notes = [&] {
    return std::vector{machining_verdict(report), stock_verdict(report),    error_verdict(report),
                       rules_verdict(report),     limiting_verdict(report), miss_verdict(report)};
  };
  for (const std::string& line : ui.plan_notes.of(ui.job.report, notes))
    if (!line.empty()) linked_paragraph(ui, line);
}

}  // namespace

void draw_sort_panel(Ui& ui) {
  const PlanOptions& options = ui.job.settings.plan;
  heading(ui.job.recipe ? "3  Sort" : "Sort");
  explain("string");
  setting_choice(ui, "Method", "method", method_names, static_cast<std::size_t>(options.method));
  setting_field(ui, "Hi-lo limit, mm", "limit", fmt::format("{}", options.limit_mm));
  if (section(ui, "Spares, stalks and sheet", "stock")) draw_yard_options(ui, options);
  if (section(ui, "The yard's rules", "rules")) draw_rules(ui);
  // An option that is set must stay within reach, whatever lot is opened.
  const bool has_wall = (ui.job.lot() != nullptr && !ui.job.lot()->outside.empty()) ||
                        options.wall_limits().any() || options.counterbore || options.min_wall_mm;
  if (has_wall && section(ui, "Wall and counterbore", "wall rules")) draw_wall_rules(ui);
  const Plan* plan = ui.job.plan();
  const bool is_due = plan == nullptr || plan->options != options;
  button_row(ui, {{"Sort", {"sort"}, true, is_due ? Weight::primary : Weight::plain},
                  {"Marking sheet…", {"dialog", "sheet"}, plan != nullptr}});
  if (plan != nullptr) draw_result(ui, *ui.job.report);
}

}  // namespace pipefit
