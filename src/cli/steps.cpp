#include "cli/steps.hpp"

#include <algorithm>

#include "io/export/writers.hpp"
#include "plan/rule_checks.hpp"
#include "text/phrases.hpp"

namespace pipefit {

Steps::Steps(const Invocation& its_call)
    : call(its_call),
      matcher(call.settings().compute, {tell, [](double share) { Progress::show("Matching", share); },
                                        [](double share) { Progress::show("Planning", share); }}) {}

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
  if (!opened.unheeded.empty())
    throw InputError(fmt::format("--{} acts only on new scans, and the project's own stay as they were read: "
                                 "give their files again with it, or plan them afresh",
                                 opened.unheeded),
                     opened.unheeded);
  for (const std::string& note : opened.project.prepared->notes)
    if (!opened.origin.project || std::ranges::count(opened.origin.project->prepared->notes, note) == 0)
      tell(note);
  protect_sources(opened.project);
  if (!opened.origin.project || std::ranges::none_of(call.outputs, is_project_path))
    std::ranges::for_each(std::exchange(opened.notes, {}), tell);
  return opened;
}

void Steps::protect_sources(const Project& project) const {
  for (const auto& output : call.outputs) refuse_to_replace(project, output);
  for (const auto& output : {call.counterbore_list, call.report}) refuse_to_replace(project, output);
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

Comparisons Steps::compare(const Report& report, bool was_sorted) {
  Comparisons found;
  if (!pairs.partners() && !call.compare_reach && call.report.empty()) return found;
  const Progress progress("Comparing orders");
  found.summary = summary.finish(report, pairs);
  found.shortfall = find_shortfall(report, pairs);
  if (was_sorted || !call.report.empty()) found.alternatives = find_alternatives(report, pairs);
  if (call.compare_reach) found.reaches = reach_rows(report, pairs);
  return found;
}

bool Steps::write(std::span<OutputFile> files, std::span<const Papers> papers, Opened& opened,
                  const Report& report) const {
  opened.project.check_tape();
  protect_sources(opened.project);
  std::vector<Printing> printings;
  for (const Papers& own : papers) printings.push_back({own, {std::shared_ptr<void>(), &report}});
  const std::vector<std::string> notes = write_plan(files, printings, opened.project, opened.origin);
  if (!files.empty()) note_files_written();
  std::ranges::for_each(opened.notes, tell);
  std::ranges::for_each(notes, tell);
  const bool is_saved = opened.origin.project && opened.origin.project->prints_as(opened.project);
  if (opened.origin.project && !is_saved)
    tell(fmt::format("that was a trial, and the project is unchanged; add -o {} to keep it",
                     printable(opened.project_path.string())));
  return is_saved;
}

PairRule Steps::pair_rule(const Project& project) const {
  check_options(project.taped(call.settings().plan), project.scanned());
  PlanOptions stated = call.settings().plan;
  stated.seams_on_datum |= settings_of(project).plan.seams_on_datum;
  stated.zones.clear();
  project.check_facts(stated);
  return PairRule::of(project.scanned(), project.taped(call.settings().plan));
}

}  // namespace pipefit
