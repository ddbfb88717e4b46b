#include <algorithm>
#include <nlohmann/json.hpp>

#include "cli/steps.hpp"
#include "cli/summaries.hpp"
#include "io/export/reports.hpp"
#include "io/export/writers.hpp"
#include "report/free_ends.hpp"
#include "report/phrases.hpp"
#include "report/verdicts.hpp"
#include "text/phrases.hpp"

namespace pipefit {
namespace {

constexpr int some_weld_fails = 1;

Json verdict_json(const Verdict& verdict, Json json = {}) {
  json.update({{"worst_mm", verdict.worst_mm},
               {"mean_mm", verdict.mean_mm},
               {"passing", verdict.passing},
               {"welds", verdict.welds},
               {"worst_judged_mm", verdict.worst_judged_mm},
               {"worst_share", verdict.worst_share},
               {"turns", verdict.turns},
               {"failing", verdict.failing}});
  return json;
}

void print_counterbores(const Report& report) {
  constexpr std::size_t most_rows = 30;
  std::vector<std::vector<std::string>> rows{
      {"counterbore", "weld", "diameter, mm", "depth, mm", "wall left, mm", "clean-up"}};
  for (const Counterbore& cut : report.counterbores)
    rows.push_back({report.lot().label(cut.end), report.welds[cut.weld].tag.text(),
                    fmt::format("{:g}", cut.diameter_mm), fmt::format("{:.3f}", cut.depth_mm),
                    fmt::format("{:.3f}", cut.wall_left_mm), fmt::format("{:.0f}%", 100 * cut.clean_up)});
  if (rows.size() == 1) return;
  print("\n");
  if (rows.size() <= most_rows + 1)
    print_table(rows, 2);
  else
    print("--counterbore-list FILE and the marking sheet list the {} ends to machine.\n", rows.size() - 1);
}

void print_report(const Report& report, const Comparisons& found, bool is_saved) {
  const Verdict& verdict = report.verdict;
  const PlanOptions& options = report.options();
  print("{} of {}: worst {:.4f} mm, mean {:.4f} mm; {} within {}.\n", counted(verdict.welds, "weld"),
        counted(report.pipes(), "pipe"), verdict.worst_mm, verdict.mean_mm, verdict.passing,
        limits_phrase(report));
  if (const Revision* revision = report.changes.since; revision != nullptr && is_saved)
    print("This is revision {} of {}{}.\n", revision->name, revision->stamp.date,
          report.changes.empty() ? "" : ", edited since");
  for (const std::string& warning : report.project.prepared->warnings) print("Warning: {}.\n", warning);
  print_alerts(report);
  for (const std::string& line :
       {shortness_verdict(report), error_verdict(report), bound_verdict(report), machining_verdict(report),
        wall_verdict(report), limiting_verdict(report),
        found.shortfall ? shortfall_verdict(options, *found.shortfall) : "",
        found.alternatives.other_goal ? other_goal_verdict(*found.alternatives.other_goal) : "",
        free_ends_verdict(report), stock_verdict(report), rules_verdict(report), miss_verdict(report)})
    if (!line.empty()) print("{}\n", line);
  if (found.summary) print_comparison(options, found);
  print_counterbores(report);
  print_changes(report);
}

Papers papers_of(const Invocation& call) {
  Papers papers = call.papers;
  if (papers.stalk && papers.kind != Papers::Kind::plan)
    throw InputError("--changes covers every stalk: give it or --stalk");
  if (call.amendment.has(Action::Phase::issue) && papers.kind == Papers::Kind::changes)
    papers.kind = Papers::Kind::changes_by_last_issue;
  if (call.amendment.has(Action::Phase::issue) && std::ranges::none_of(call.outputs, is_project_path))
    throw InputError(
        "a revision lives in its project, so --issue needs that saved: add -o JOB.pipefit, or use 'pipefit "
        "job JOB.pipefit issue NAME'");
  return papers;
}

int list_choices(const Invocation& call, const Report& report, std::span<const Choice> choices) {
  if (!call.outputs.empty()) tell("--choices changes nothing, so no file was written");
  if (call.json) {
    Json json = plan_json(report);
    json["choices"] = choices_json(choices);
    print_json(json);
  } else {
    print_choices(choices);
    print("Nothing has changed. Give --take N in place of --choices to apply one.\n");
  }
  return 0;
}

}  // namespace

Json report_json(const Report& report, const Comparisons& found) {
  Json json = plan_json(report);
  if (found.summary)
    for (const auto& [key, title, verdict] : compared_orders(*found.summary))
      json["comparison"][key] = verdict_json(verdict);
  for (const auto& [rule, without] : found.alternatives.rule_costs)
    json["without_rule"][std::string(rule)] = verdict_json(without);
  if (const auto& other = found.alternatives.other_goal)
    json["other_goal"] = verdict_json(other->verdict, {{"goal", name_of(other->goal)}});
  for (const auto& [reach, verdict] : found.reaches)
    json["reaches"].push_back(verdict_json(verdict, {{"reach", reach}}));
  if (const auto& shortfall = found.shortfall)
    json["shortfall"] = {{"reachable_limit_mm", shortfall->reachable_limit_mm},
                         {"proved", shortfall->proved},
                         {"set_aside", shortfall->set_aside ? Json(*shortfall->set_aside) : Json()}};
  return json;
}

int run_plan(const Invocation& call) {
  std::vector<Papers> papers(call.outputs.size(), papers_of(call));
  Steps steps(call);
  auto files = steps.open_outputs(open_plan_file);
  for (const auto& [path, open, kind] :
       {std::tuple{call.counterbore_list, &open_list_file, Papers::Kind::counterbores},
        {call.report, &open_pdf_file, Papers::Kind::report}}) {
    if (path.empty()) continue;
    OutputFile file = steps.open_output(open, path);
    if (std::ranges::count(files, file.target(), &OutputFile::target) > 0)
      throw InputError(fmt::format("--{} and -o name the same file",
                                   kind == Papers::Kind::report ? "report" : "counterbore-list"));
    files.push_back(std::move(file));
    papers.push_back({kind});
  }
  steps.work_ahead();
  Opened opened = steps.plan_inputs();
  const Report report = evaluate(opened.project);
  if (call.amendment.lists_choices) return list_choices(call, report, steps.choices);

  const Comparisons found = steps.compare(report, opened.was_sorted);
  if (!call.report.empty()) papers.back().comparison = found.rows();
  const bool is_saved = steps.write(files, papers, opened, report);
  if (call.json) {
    Json json = report_json(report, found);
    json["draft"] = !is_saved;
    print_json(json);
  } else {
    print_report(report, found, is_saved);
  }
  const bool is_clean = report.verdict.passing == report.verdict.welds && report.breaches.empty() &&
                        !(report.options().length_m && report.lacking_m() > 0);
  return call.strict && !is_clean ? some_weld_fails : 0;
}

}  // namespace pipefit
