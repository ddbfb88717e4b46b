#pragma once

#include <functional>

#include "project/project.hpp"

namespace pipefit {

/// What the facts of an edit leave for the solvers.
struct Pending {
  /// The crew took another pipe for a weld. The string stays as it is up to there.
  struct Swap {
    std::uint32_t weld = 0;
    End loose;
  };

  std::vector<End> rescanned;     ///< Their welds keep their painted marks until it is known which are made.
  std::vector<Pipe> tally_holds;  ///< These too wait for that: a welded pipe stays in the string.
  std::vector<End> welded_scans;  ///< They replace the scans of made welds, which must be cut out for that.
  std::vector<End> suspects;      ///< The fixed ends of the welds that other rules or facts have made fail.
  std::vector<End> joined;        ///< Those of the welds that moving a section has brought about.
  bool has_new_rules = false;
  bool mends = false;
  bool mends_every_failing_weld = false;
  std::optional<Swap> swap;
  std::uint32_t choice = 1;  ///< Of the mends.
  std::optional<PlanOptions> sort;
  bool wants_bound = false;
};

/// Throws InputError.
inline const Plan& need_plan(const Project& project) {
  if (!project.plan)
    throw InputError(
        "there is no plan yet: sort the pipes first, and keep them in a project, as with 'pipefit plan SCANS "
        "-o JOB.pipefit'");
  return *project.plan;
}

/// A project on its way through a change.
struct Edit {
  Edit() = default;
  Edit(Project start) : project(start), before(std::move(start)) {}

  Project project;
  Project before;                  ///< As it was when nothing was pending.
  ScanOptions reading;             ///< For files of readings.
  std::vector<std::string> notes;  ///< The user must be told each.
  Pending pending;
  bool was_sorted = false;

  /// These throw InputError if there is no plan yet.
  Plan& plan() {
    need_plan(project);
    return *project.plan;
  }
  String& string() { return plan().string; }

  void log(Event::Kind kind, const std::string& subject, const std::string& detail) {
    project.ledger.add({project.next_stamp(), kind, subject, detail});
  }
};

/// Records facts or settings, and says what is to be solved. It never calls a solver. Throws InputError.
using Change = std::function<void(Edit&)>;

}  // namespace pipefit
