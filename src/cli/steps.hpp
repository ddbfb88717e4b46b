#pragma once

#include "cli/console.hpp"
#include "cli/invocation.hpp"
#include "workflow/comparison.hpp"
#include "workflow/inputs.hpp"

namespace pipefit {

/// What `plan --json` prints.
Json report_json(const Report& report, const Comparisons& found);

/// The workflow's steps as the subcommands take them: with progress and notes on standard error.
struct Steps {
  explicit Steps(const Invocation& its_call);

  /// Before any long work. Refuses to write over an input, except a project.
  std::vector<OutputFile> open_outputs(OutputFile (*open)(const std::filesystem::path&)) const;
  OutputFile open_output(OutputFile (*open)(const std::filesystem::path&),
                         const std::filesystem::path& output) const;
  /// Tells what was repaired or assumed. What new scans did to a project waits in the notes for write().
  Opened read_inputs();
  /// Refuses outputs that would replace a file which the project was made from.
  void protect_sources(const Project& project) const;
  /// For a command that will compare(): part of that, and the closing of the device, go on beside planning.
  void work_ahead();
  /// The inputs, planned or amended as the options ask.
  Opened plan_inputs();
  /// The second half of that.
  void amend(Opened& opened);
  /// The plan beside other orders, if its partners have been found.
  Comparisons compare(const Report& report, bool was_sorted);
  /// Writes each file with its papers, and only then tells the notes. Says whether a saved project holds the
  /// plan.
  bool write(std::span<OutputFile> files, std::span<const Papers> papers, Opened& opened,
             const Report& report) const;
  /// That of the options alone, whatever the project's plan has.
  PairRule pair_rule(const Project& project) const;

  const Invocation& call;
  Matcher matcher;
  Pairs pairs{matcher};
  Summariser summary;
  std::vector<Choice> choices;  ///< From plan_inputs(), on request.
};

}  // namespace pipefit
