#pragma once

// Every change to a project, for the command line and the window alike. Nothing here prints or starts a
// thread.

#include <variant>

#include "workflow/pairs.hpp"

namespace pipefit {

/// Those of the options that judge, cut or print the string as it is. The others wait for a Sort.
struct SetOptions {
  Patch patch;
};

/// Orders all but the made welds and the rejected pipes. Under only_passing it may leave no welds.
struct Sort {
  PlanOptions options;
};

struct MarkWelded {
  std::uint32_t welds = 0;
};

struct Reject {
  std::vector<Pipe> pipes;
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

using Change = std::variant<SetOptions, Sort, MarkWelded, Reject, TurnWelds, Remeasure, Tally>;

struct Applied {
  Project project;
  std::vector<std::string> notes;  ///< The user must be told each.
};

/// Throws InputError, what the matcher throws, and Cancelled.
Applied apply(Project project, const Change& change, Pairs& pairs, const std::stop_token& stop = {});
/// Adds the notes to those so far.
void apply_next(Applied& so_far, const Change& change, Pairs& pairs, const std::stop_token& stop = {});
/// The refusals of apply() that need no pairs and no files.
void check_change(const Project& project, const Change& change);

/// The patch with the zones of any file that it names in that file's place. Throws InputError.
Patch with_zones_read(const Patch& patch, const std::string& encoding);
/// The patch, made to empty each list before it adds to it.
Patch replacing_lists(Patch patch);

/// What one command line asks of a project.
struct Amendment {
  Patch patch;
  std::optional<std::uint32_t> welded;
  std::vector<std::string> rejects;
};

/// Sets the options, marks the welds, rejects the pipes, and sorts if there is no plan or the patch asks for
/// another order. docs/command-line.md states the rule.
Applied amend(Project project, const Amendment& amendment, Pairs& pairs, const std::stop_token& stop = {});

/// The weld at another rotation: set by hand, unless that is its best.
Weld turned(Weld weld, Step step, const WeldRule& rule);
/// These throw InputError.
Pipe find_pipe(const Lot& lot, std::string_view name);
const Plan& need_plan(const Project& project);

}  // namespace pipefit
