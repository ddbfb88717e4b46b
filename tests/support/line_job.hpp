#pragma once

// A job on the line, driven through the workflow, and the steel that it is about.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <string>

#include "job/command_table.hpp"
#include "support/temp_dir.hpp"
#include "workflow/amendment.hpp"
#include "workflow/apply.hpp"
#include "workflow/changes.hpp"
#include "workflow/inputs.hpp"

namespace pipefit::testing {

/// These ends of a lot, one to a row, bit for bit.
inline std::string scan_file_of(const Lot& lot, const std::vector<End>& ends) {
  std::string text = "pipe,end";
  for (std::uint32_t k = 0; k < lot.points; ++k) text += fmt::format(",r{}", k);
  for (const End end : ends)
    text += fmt::format("\n{},{},{}", lot.names[end.pipe()], end.letter(), fmt::join(lot.profile(end), ","));
  return text + '\n';
}

inline std::vector<End> ends_of_pipes(Pipe first, Pipe last) {
  std::vector<End> ends;
  for (End end{2 * first}; end.pipe() < last; ++end.index) ends.push_back(end);
  return ends;
}

class LineJob {
 public:
  explicit LineJob(Project start) : project(std::move(start)) {}

  /// Leaves the job as it is.
  Edit tried(const Change& change) { return apply(project, change, pairs); }
  void make(const Change& change) { project = tried(change).project; }
  /// An action, in a script's words.
  Edit tried(const std::string& line) { return tried(act(split_words(line))); }
  void make(const std::string& line) { project = tried(line).project; }
  void sort(const PlanOptions& options = {}) { make(sort_by(options)); }

  const Plan& plan() const { return *project.plan; }
  const String& string() const { return plan().string; }
  const std::string& name_at(std::size_t place) const {
    return project.lot().names[string().entry_at(place).pipe()];
  }
  Report report() const { return evaluate(project); }
  Verdict verdict() const { return evaluate_welds(project).verdict; }

  Project project;
  Matcher matcher{{EngineKind::cpu}, {[](const std::string& /*note*/) {}, [](double /*share*/) {}}};
  Pairs pairs{matcher};
};

}  // namespace pipefit::testing
