#include "cli/steps.hpp"

#include <algorithm>

#include "io/export/writers.hpp"
#include "plan/rule_checks.hpp"
#include "report/phrases.hpp"
#include "text/phrases.hpp"

namespace pipefit {

void print_alerts(const Report& report) {
  for (const std::string& warning : report.findings->warnings) print("Warning: {}\n", warning);
  for (const std::string& line : line_verdicts(report)) print("{}\n", line);
}

Steps::Steps(const Invocation& its_call)
    : call(its_call),
      matcher(call.settings().compute, {tell, [](double share) { Progress::show("Matching", share); }}) {}

std::vector<OutputFile> Steps::open_outputs(OutputFile (*open)(const std::filesystem::path&)) const {
  std::vector<OutputFile> files;
  files.reserve(call.outputs.size());
  for (const auto& output : call.outputs) files.push_back(open_output(open, output));
  return files;
}

OutputFile Steps::open_output(OutputFile (*open)(const std::filesystem::path&),
                              const std::filesystem::path& output) const {
  const ScanOptions options = call.settings().scan;
  auto sources = sources_of(call.inputs, options);
  if (const auto zones = call.settings().zone_file; !zones.empty()) sources.push_back(zones);
  refuse_to_replace(sources, output, options);
  return open(output);
}

Opened Steps::read_inputs() {
  const Progress progress("Reading");
  Opened opened = open_inputs(call.inputs, call.settings().scan_as_taped());
  std::ranges::for_each(opened.project.prepared->notes, tell);
  protect_sources(opened.project);
  if (!opened.stored || std::ranges::none_of(call.outputs, is_project_path))
    std::ranges::for_each(std::exchange(opened.notes, {}), tell);
  return opened;
}

void Steps::protect_sources(const Project& project) const {
  for (const auto& output : call.outputs) refuse_to_replace(project, output);
  refuse_to_replace(project, call.counterbore_list);
}

void Steps::work_ahead() {
  pairs.before_planning = [this](const Project& project, const PlanOptions& options) {
    summary.begin(project, options, pairs);
    if (project.lot().pipes() > most_matched_again) matcher.close_meanwhile();
  };
}

Opened Steps::plan_inputs() {
  if (std::ranges::none_of(call.inputs, is_project_path)) matcher.open_meanwhile();
  Opened opened = read_inputs();
  amend(opened);
  return opened;
}

void Steps::amend(Opened& opened) {
  const Progress progress("Planning");
  Amended amended = pipefit::amend(opened.edit(), call.amendment, pairs);
  opened.edit() = std::move(amended.edit);
  if (std::ranges::none_of(call.outputs, is_project_path))
    std::ranges::for_each(std::exchange(opened.notes, {}), tell);
  choices = std::move(amended.choices);
}

Planned Steps::compare(const Report& report, bool was_sorted) {
  Planned planned{report};
  if (!pairs.partners() && !call.compare_reach) return planned;
  const Progress progress("Comparing orders");

  planned.summary = summary.finish(report, pairs);
  planned.shortfall = find_shortfall(report, pairs);
  if (was_sorted) planned.rule_costs = rule_costs(report, pairs);
  if (call.compare_reach) planned.reaches = reach_rows(report, pairs);
  return planned;
}

void Steps::write(std::span<OutputFile> files, Opened& opened, const Report& report, const Papers& papers,
                  std::span<OutputFile> ready) const {
  opened.project.check_tape();
  for (OutputFile& file : ready) file.flush();
  const std::vector<std::string> notes = write_plan(files, opened.project, &report, opened.origin, papers);
  for (OutputFile& file : ready) file.commit();
  if (!files.empty() || !ready.empty()) note_files_written();
  std::ranges::for_each(opened.notes, tell);
  std::ranges::for_each(notes, tell);
  if (opened.stored && opened.stored != opened.project && std::ranges::none_of(call.outputs, is_project_path))
    tell(fmt::format("the project is unchanged; add -o {} to keep this plan",
                     printable(opened.project_path.string())));
}

PairRule Steps::pair_rule(const Project& project) const {
  check_options(project.taped(call.settings().plan), project.scanned());
  return PairRule::of(project.scanned(), project.taped(call.settings().plan));
}

}  // namespace pipefit
