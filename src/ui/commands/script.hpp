#pragma once

#include <deque>
#include <filesystem>
#include <functional>
#include <mutex>
#include <optional>
#include <string>
#include <thread>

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

}  // namespace pipefit
