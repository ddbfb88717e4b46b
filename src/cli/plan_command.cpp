#include <algorithm>
#include <nlohmann/json.hpp>

#include "cli/plan_report.hpp"
#include "cli/steps.hpp"
#include "io/export/reports.hpp"
#include "io/export/writers.hpp"
#include "report/phrases.hpp"
#include "text/phrases.hpp"

namespace pipefit {
namespace {

constexpr int some_weld_fails = 1;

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
