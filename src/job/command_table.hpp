#pragma once

#include <filesystem>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "workflow/words.hpp"

namespace pipefit {

/// What the window must know of a command that the user asks for. Scripts are never held back.
enum class Effect {
  ordinary,
  only_looks,     ///< A message stays on the screen.
  steps_history,  ///< During a lift, the lift's own command of that name takes its place.
  agreed,         ///< The user has seen what it will change in the plan, and is not asked again.
  loses_work,     ///< It waits until unsaved work is saved or given up.
};

struct Command {
  std::string name;
  /// Such as "MODEL [PIPES]" or "PATH...". It is also what the number of arguments is checked against.
  std::string usage;
  std::string help;
  Effect effect = Effect::ordinary;
  std::function<void(const Arguments&)> run;
};

/// The one way to change a job or its view: panels, menus, keys and scripts all come here.
class CommandTable {
 public:
  using Run = std::function<void(const Arguments&)>;

  void add(std::string name, std::string usage, std::string help, Run run);
  void add(std::string name, std::string usage, std::string help, Effect effect, Run run);
  /// Throws InputError for an unknown command or the wrong number of arguments, and what the command throws.
  void run(const Words& words) const;

  const Command& find(std::string_view name) const;
  std::span<const Command> all() const { return commands_; }

 private:
  std::vector<Command> commands_;
};

/// Words are parted by spaces, and may be in double quotes. A # at the start of a word starts a comment.
Words split_words(const std::string& line);

}  // namespace pipefit
