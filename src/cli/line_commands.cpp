// record and log.

#include <nlohmann/json.hpp>

#include "cli/console.hpp"
#include "cli/steps.hpp"
#include "cli/summaries.hpp"
#include "io/export/reports.hpp"
#include "io/export/writers.hpp"
#include "report/report.hpp"
#include "text/phrases.hpp"

namespace pipefit {
namespace {

/// The project among the inputs, with any options for its papers.
Opened open_job(Steps& steps) {
  const auto& inputs = steps.call.inputs;
  if (std::ranges::count_if(inputs, is_project_path) != 1)
    throw InputError("this command takes one project: make it with 'pipefit plan SCANS -o JOB.pipefit'");
  Opened opened = open_inputs({std::ranges::find_if(inputs, is_project_path), 1}, {});
  need_plan(opened.project);
  steps.protect_sources(opened.project);
  return opened;
}

void print_gauged_welds(const Report& report, std::size_t first_reading) {
  std::vector<std::vector<std::string>> rows{
      {"weld", "fixed", "loose", "result", "readings", "predicted, mm", "measured, mm"}};
  for (const WeldRow* logged : report.logged_welds())
    if (const WeldRow& row = *logged;
        row.mark && row.measured_mm &&
        row.readings.back() >= report.project.ledger.readings->data() + first_reading)
      rows.push_back({row.tag.text(), report.lot().label(row.fixed), report.lot().label(row.loose),
                      row.fails() ? "FAIL" : "pass", std::to_string(row.readings.size()),
                      fmt::format("{:.3f}", row.mark->hilo_mm), fmt::format("{:.3f}", *row.measured_mm)});
  if (rows.size() > 1) print_table(rows, 4);
}

}  // namespace

int run_record(const Invocation& call) {
  Steps steps(call);
  auto files = steps.open_outputs(open_plan_file);
  Opened opened = open_job(steps);
  Words words{"record"};
  for (const std::filesystem::path& input : call.inputs)
    if (!is_project_path(input)) words.push_back(input.string());
  if (words.size() == 1) throw InputError("record needs a file of readings after the project");
  const std::size_t known = opened.project.ledger.readings->size();
  opened.reading = call.settings().scan;
  opened.edit() = apply(opened.edit(), act(words), steps.pairs);
  const Report report = evaluate(opened.project);
  const bool is_saved = steps.write(files, std::vector<Papers>(files.size()), opened, report);
  if (call.json) {
    Json json = plan_json(report);
    json["draft"] = !is_saved;
    print_json(json);
    return 0;
  }
  print_gauged_welds(report, known);
  print_alerts(report);
  return 0;
}

int run_log(const Invocation& call) {
  if (call.inputs.size() != 1) throw InputError("log takes one project, and nothing else");
  Steps steps(call);
  auto files = steps.open_outputs(open_report_file);
  Opened opened = open_job(steps);
  Project& project = opened.project;
  project.sheet_options = patched(settings_of(project), call.amendment.patch).sheet;

  const Report report = evaluate(project);
  steps.write(files, std::vector(files.size(), Papers{Papers::Kind::log}), opened, report);
  if (call.json) {
    print_json(log_json(report));
    return 0;
  }
  print("{} of {} made.\n", report.verdict.made, counted(report.welds.size(), "weld"));
  print_alerts(report);
  if (!files.empty()) return 0;
  print_gauged_welds(report, 0);
  std::vector<std::vector<std::string>> rows{{"date", "event", "of", "detail"}};
  for (const Event& event : report.findings->history)
    rows.push_back({event.stamp.date, std::string(event.kind_name()), event.subject, event.full_detail()});
  print_table(rows, 4);
  return 0;
}

}  // namespace pipefit
