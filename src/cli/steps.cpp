#include "cli/steps.hpp"

#include <algorithm>

namespace pipefit {

Steps::Steps(const Invocation& its_call)
    : call(its_call),
      matcher(call.settings().compute, {tell, [](double share) { Progress::show("Matching", share); }}) {}

std::vector<OutputFile> Steps::open_outputs(OutputFile (*open)(const std::filesystem::path&)) const {
  const ScanOptions options = call.settings().scan;
  auto sources = sources_of(call.inputs, options);
  if (const auto zones = call.settings().zone_file; !zones.empty()) sources.push_back(zones);
  std::vector<OutputFile> files;
  for (const auto& output : call.outputs) {
    refuse_to_replace(sources, output, options);
    files.push_back(open(output));
  }
  return files;
}

Opened Steps::read_inputs() {
  const Progress progress("Reading");
  Opened opened = open_inputs(call.inputs, call.settings().scan_as_taped(), pairs);
  std::ranges::for_each(opened.project.prepared->notes, tell);
  std::ranges::for_each(opened.notes, tell);
  return opened;
}

Opened Steps::plan_inputs() {
  Opened opened = read_inputs();
  const Progress progress("Planning");
  const Applied applied = amend(opened.project, call.amendment, pairs);
  std::ranges::for_each(applied.notes, tell);
  opened.project = applied.project;
  return opened;
}

PairRule Steps::pair_rule(const Project& project) const {
  check_change(project, Sort{call.settings().plan});
  return PairRule::of(project.lot(), project.taped(call.settings().plan));
}

}  // namespace pipefit
