#pragma once

#include "job/command_table.hpp"

namespace pipefit {

class Script;

/// Takes a script line by line. It knows when the next line may run, and whether a failure ends the program
/// or is only shown.
class ScriptRunner {
 public:
  using Execute = std::function<void(const Words&)>;
  using ShowError = std::function<void(const std::exception&)>;

  /// Adds `async`, `wait` and `try`. `before_try` clears the last message.
  void add_commands(CommandTable& table, const std::function<void()>& before_try,
                    const ShowError& show_error);

  /// Runs the next line, if there is one and the work of the last is done. Errors name the line.
  void advance(Script& script, const Execute& execute);
  /// The work of the last line is done.
  void note_settled() { waiting_ = strict_ = false; }

  bool is_waiting() const { return waiting_; }
  /// Failures of the work in hand are to be thrown.
  bool is_strict() const { return strict_; }
  void set_strict(bool strict) { strict_ = strict; }

 private:
  bool waits_ = true;  ///< For each line's work to finish.
  bool waiting_ = true;
  bool strict_ = false;
};

}  // namespace pipefit
