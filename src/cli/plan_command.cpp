#include <algorithm>
#include <nlohmann/json.hpp>

#include "cli/steps.hpp"
#include "io/export/reports.hpp"
#include "io/export/writers.hpp"
#include "report/phrases.hpp"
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
               {"turns", verdict.turns}});
  return json;
}

void print_changes(const Report& report) {
  const Lot& lot = report.lot();
  const Changes& changes = report.changes;
  if (changes.empty()) return;
  print("\n{}: {}.\n", changes.since != nullptr ? "Since revision " + changes.since->name : "So far",
        changes_phrase(changes));
  std::vector<std::vector<std::string>> rows{{"weld", "was", "now", "hi-lo"}};
  for (const auto& [kind, tag, was, now] : changes.welds) {
    const WeldRow* row = now ? &report.welds[*now] : nullptr;
    rows.push_back(
        {tag.text(), was ? joint_phrase(lot, was->fixed, was->loose, was->printed_deg(lot.points)) : "",
         row != nullptr ? joint_phrase(lot, row->fixed, row->loose, row->printed_deg()) : "removed",
         row != nullptr ? step_phrase(*row, 4) : ""});
  }
  if (rows.size() > 1) print_table(rows, 3);
  std::vector<std::string> moves;
  for (const Changes::OfPipe& pipe : changes.pipes)
    if (pipe.moves())
      moves.push_back(fmt::format("{} from {} to {}", lot.names[pipe.pipe], *pipe.was + 1, *pipe.now + 1));
  if (!moves.empty()) print("To another stalk: {}.\n", listed(moves, 12));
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

void print_comparison(const Planned& planned) {
  const PlanOptions& options = planned.report.options();
  const bool with_turns = !planned.reaches.empty() || options.max_turns;
  const bool with_share = options.has_errors() || !options.zones.empty();
  std::vector<std::vector<std::string>> rows{{"order", "worst, mm", "mean, mm", "welds passing"}};
  if (with_share) rows[0].emplace_back("worst of limit");
  if (with_turns) rows[0].emplace_back("turns");
  const auto add = [&](std::string_view title, const Verdict& verdict) {
    rows.push_back({std::string(title), fmt::format("{:.4f}", verdict.worst_mm),
                    fmt::format("{:.4f}", verdict.mean_mm),
                    fmt::format("{} of {}", verdict.passing, verdict.welds)});
    if (with_share) rows.back().push_back(fmt::format("{:.1f}%", 100 * verdict.worst_share));
    if (with_turns) rows.back().push_back(std::to_string(verdict.turns));
  };
  for (const auto& [key, title, verdict] : compared_orders(*planned.summary)) add(title, verdict);
  for (const auto& [rule, without] : planned.rule_costs) add(fmt::format("Without --{}", rule), without);
  for (const auto& [reach, verdict] : planned.reaches) add(fmt::format("Reach {}", reach), verdict);
  print("\n");
  print_table(rows);
}

void print_report(const Planned& planned) {
  const Report& report = planned.report;
  const Verdict& verdict = report.verdict;
  const PlanOptions& options = report.options();
  print("{} of {}: worst {:.4f} mm, mean {:.4f} mm; {} within {}.\n", counted(verdict.welds, "weld"),
        counted(report.string().size(), "pipe"), verdict.worst_mm, verdict.mean_mm, verdict.passing,
        options.zones.empty() ? fmt::format("the {} mm limit", options.limit_mm) : "their limits");
  if (const Revision* revision = report.changes.since)
    print("This is revision {} of {}{}.\n", revision->name, revision->stamp.date,
          report.changes.empty() ? "" : ", edited since");
  for (const std::string& warning : report.project.prepared->warnings) print("Warning: {}.\n", warning);
  print_alerts(report);
  for (const std::string& line : {shortness_verdict(report), error_verdict(report), bound_verdict(report),
                                  machining_verdict(report), wall_verdict(report), limiting_verdict(report),
                                  planned.shortfall ? shortfall_verdict(options, *planned.shortfall) : "",
                                  stock_verdict(report), rules_verdict(report), miss_verdict(report)})
    if (!line.empty()) print("{}\n", line);
  if (planned.summary) print_comparison(planned);
  print_counterbores(report);
  print_changes(report);
}

void print_choices(std::span<const Choice> choices) {
  std::vector<std::vector<std::string>> rows{{"choice", "welds", "their loose ends", "changed", "failing",
                                              "worst to make, mm", "least window, deg", "pipes", "length, m",
                                              "pipes to other stalks"}};
  for (const auto& [report, window] : choices) {
    std::vector<std::string> ends;
    for (const WeldRow& row : report.welds)
      if (row.changed) ends.push_back(report.lot().label(row.loose));
    rows.push_back({std::to_string(rows.size()), tags_of(report.welds, &WeldRow::changed, 4), listed(ends, 4),
                    std::to_string(ends.size()), std::to_string(report.verdict.failing),
                    fmt::format("{:.4f}", report.verdict.worst_remaining_mm),
                    window ? fmt::format("{:.1f}", *window) : "none", std::to_string(report.string().size()),
                    fmt::format("{:.1f}", report.length_m()),
                    std::to_string(std::ranges::count_if(report.changes.pipes, &Changes::OfPipe::moves))});
  }
  print_table(rows, 3);
  print("Nothing has changed. Give --take N in place of --choices to apply one.\n");
}

Papers papers_of(const Invocation& call) {
  Papers papers = call.papers;
  if (papers.stalk && papers.kind != Papers::Kind::plan)
    throw InputError("--changes covers every stalk: give it or --stalk");
  if (call.amendment.has(Action::Phase::issue) && papers.kind == Papers::Kind::changes)
    papers.kind = Papers::Kind::changes_by_last_issue;
  if (call.amendment.has(Action::Phase::issue) && std::ranges::none_of(call.outputs, is_project_path))
    tell(
        "a revision lives in the project, so without -o JOB.pipefit this one is not kept, and no later "
        "change can be told from it");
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
  }
  return 0;
}

}  // namespace

Json report_json(const Planned& planned) {
  Json json = plan_json(planned.report);
  if (planned.summary)
    for (const auto& [key, title, verdict] : compared_orders(*planned.summary))
      json["comparison"][std::string(key)] = verdict_json(verdict);
  for (const auto& [rule, without] : planned.rule_costs)
    json["without_rule"][std::string(rule)] = verdict_json(without);
  for (const auto& [reach, verdict] : planned.reaches)
    json["reaches"].push_back(verdict_json(verdict, {{"reach", reach}}));
  if (const auto& shortfall = planned.shortfall)
    json["shortfall"] = {{"reachable_limit_mm", shortfall->reachable_limit_mm},
                         {"proved", shortfall->proved},
                         {"set_aside", shortfall->set_aside ? Json(*shortfall->set_aside) : Json()}};
  return json;
}

int run_plan(const Invocation& call) {
  const Papers papers = papers_of(call);
  Steps steps(call);
  auto files = steps.open_outputs(open_plan_file);
  std::vector<OutputFile> list;
  if (!call.counterbore_list.empty()) {
    list.push_back(steps.open_output(open_list_file, call.counterbore_list));
    if (std::ranges::count(files, list.front().target(), &OutputFile::target) > 0)
      throw InputError("--counterbore-list and -o name the same file");
  }
  steps.work_ahead();
  Opened opened = steps.plan_inputs();
  const Report report = evaluate(opened.project);
  if (call.amendment.lists_choices) return list_choices(call, report, steps.choices);

  const Planned planned = steps.compare(report, opened.was_sorted);
  for (OutputFile& file : list)
    file.write(list_bytes(counterbore_table(report), file.path(), "Counterbores"));
  steps.write(files, opened, report, papers, list);
  if (call.json)
    print_json(report_json(planned));
  else
    print_report(planned);
  const bool is_clean = report.verdict.passing == report.verdict.welds && report.breaches.empty();
  return call.strict && !is_clean ? some_weld_fails : 0;
}

}  // namespace pipefit
