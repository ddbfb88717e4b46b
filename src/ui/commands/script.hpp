#pragma once

#include <deque>
#include <filesystem>
#include <functional>
#include <mutex>
#include <optional>
#include <string>
#include <thread>

#include "job/command_table.hpp"

namespace pipefit {

/// Lines of commands from a file, or from standard input as they arrive.
class Script {
 public:
  struct Line {
    std::string text;
    std::string where;  ///< Such as "demo.txt, line 3".
  };

  /// An empty path is an empty script, and "-" is standard input, for which `wake` is called from another
  /// thread. Throws InputError.
  Script(const std::filesystem::path& path, std::function<void()> wake);

  /// None if there is no line yet.
  std::optional<Line> next();
  bool has_line();
  bool finished();

 private:
  void add(std::string_view text);
  void listen(const std::stop_token& stop, const std::function<void()>& wake);

  std::string name_;
  std::size_t taken_ = 0;
  std::mutex mutex_;
  std::deque<std::string> lines_{""};  ///< The last is unfinished.
  bool open_ = false;
  std::jthread listener_;
};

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
