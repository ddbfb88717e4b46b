#pragma once

// What can happen on the line. One table gives `plan` its options, and scripts and the window their commands.

#include "workflow/edit.hpp"
#include "workflow/words.hpp"

namespace pipefit {

struct Action {
  /// When one command line takes it. Within a phase, actions follow the order of the table.
  enum class Phase {
    fact,   ///< What has happened to the steel.
    mend,   ///< These share one mend.
    issue,  ///< After any sort.
    none,   ///< It is no option of `plan`.
  };

  Phase phase;
  std::string_view name;
  /// Such as "PIPE [WHY...]". An option takes the first of these as its value, or is a switch if there is
  /// none.
  std::string_view usage;
  std::string_view help;
  void (*run)(Edit&, const Arguments&);
  bool repeats = true;   ///< As an option.
  bool is_slow = false;  ///< It reads files or cleans scans.

  bool takes_a_reason() const { return usage.find("WHY") != std::string_view::npos; }
};

std::span<const Action> all_actions();

/// Throws InputError.
const Action& find_action(std::string_view name);

/// The action that the first word names. The other words must be as many as its usage asks.
Change act(Words words);

/// The actions `record` and `reading`. They take all readings or none, and make their welds. Each throws
/// InputError.
void record_files(Edit& edit, const Arguments& arguments);
void record_typed(Edit& edit, const Arguments& arguments);

/// The action `issue`. Throws InputError for a plan that no crew should get.
void issue_revision(Edit& edit, const Arguments& arguments);

/// Records just these welds of the string as made. Throws InputError for one that the crew was not given.
void set_made(Edit& edit, const std::vector<bool>& made);

/// Says whether that is news. A rejected pipe stays so.
bool set_aside(Edit& edit, Pipe pipe, SetAside state, const std::string& why);

/// A held or rejected pipe becomes a spare. Throws InputError.
void restore_pipe(Edit& edit, Pipe pipe, const std::string& why);

}  // namespace pipefit
