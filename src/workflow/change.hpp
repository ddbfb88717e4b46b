#pragma once

// Every change to a project, for the command line and the window alike. Nothing here prints or starts a
// thread.

#include <variant>

#include "io/scan/readings_file.hpp"
#include "plan/mend/damage.hpp"
#include "report/report.hpp"
#include "workflow/pairs.hpp"

namespace pipefit {

/// Those of the options that judge, cut or print the string as it is. The others wait for a Sort.
struct SetOptions {
  Patch patch;
};

/// Orders all but the made welds and the pipes set aside. Under only_passing it may leave no welds.
struct Sort {
  PlanOptions options;
  std::vector<Pipe> holds;  ///< For a first plan, beside those that the tally holds.
};

struct MarkWelded {
  std::uint32_t welds = 0;
};

struct MarkMade {
  std::string welds;  ///< Such as "1-40,47A".
  bool made = true;
};

/// Takes pipes out, or one in out of turn, and mends the string.
struct MendString {
  std::vector<Pipe> rejects;
  std::vector<Pipe> holds;
  std::string why;
  bool every_failing_weld = false;
  std::optional<Damage::Swap> swap;
  std::uint32_t choice = 1;

  bool is_empty() const { return rejects.empty() && holds.empty() && !every_failing_weld && !swap; }
};

struct Restore {
  std::vector<Pipe> pipes;
};

struct CutBack {
  End end;
  double mm = 0;
};

struct CutOut {
  std::string weld;
};

struct IssueRevision {
  std::string name;
};

/// Adds gauge readings, all or none.
struct Record {
  std::vector<std::filesystem::path> files;
  ScanOptions options;
  std::vector<WrittenReading> typed;
};

struct TurnWelds {
  std::vector<std::pair<std::uint32_t, Step>> steps;  ///< Of welds, by index.
};

/// Replaces ends and adds pipes; see read_new_scans().
struct Remeasure {
  std::vector<std::filesystem::path> scans;
  ScanOptions options;
};

/// Takes lengths, seams and rack places from the options' tally.
struct Tally {
  ScanOptions options;
};

struct SetLift {
  LiftOptions options;
};

using Change = std::variant<SetOptions, Sort, MarkWelded, MarkMade, MendString, Restore, CutBack, CutOut,
                            IssueRevision, Record, TurnWelds, Remeasure, Tally, SetLift>;

/// What new scans or a tally ask of the string. The next MendString sees to it, which leaves time to say
/// which welds are made.
struct Owed {
  std::vector<End> rescanned;
  std::vector<Pipe> holds;
  std::vector<Mark>
      painted;  ///< Marks that new scans have moved. A weld that is made by now has the old one.
};

struct Applied {
  Project project;
  std::vector<std::string> notes;  ///< The user must be told each.
  Owed owed;
  bool was_sorted = false;
};

/// Throws InputError, what the matcher throws, and Cancelled.
Applied apply(Project project, const Change& change, Pairs& pairs, const std::stop_token& stop = {});
/// Adds the notes to those so far.
void apply_next(Applied& so_far, const Change& change, Pairs& pairs, const std::stop_token& stop = {});
/// The refusals of apply() that need no pairs and no files.
void check_change(const Project& project, const Change& change);

/// The patch with the zones of any file that it names in that file's place. Throws InputError.
Patch with_zones_read(const Patch& patch, const ScanOptions& options);
/// The patch, made to empty each list before it adds to it.
Patch replacing_lists(Patch patch);

/// From one to five, the best first. Throws as apply() does.
std::vector<Choice> choices_for(const Applied& so_far, const MendString& mend, Pairs& pairs,
                                const std::stop_token& stop = {});

/// For undo and redo: a project whose plan is one that it had before the `present` one, squared with the
/// facts of today. Throws InputError if that would take back or move a weld that has readings.
Project with_plan_restored(Project project, const Plan& present);

/// The weld at another rotation: set by hand, unless that is its best.
Weld turned(Weld weld, Step step, const WeldRule& rule);
/// Throws InputError.
const Plan& need_plan(const Project& project);

}  // namespace pipefit
