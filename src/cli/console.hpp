#pragma once

#include <fmt/format.h>
#include <cstdio>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace pipefit {

using Json = nlohmann::ordered_json;

/// A line on standard error.
void tell(std::string_view text);
/// Once files are in place the run has succeeded: a closed or full standard output no longer fails it, since
/// the user would then make the change again.
void note_files_written();
bool were_files_written();

/// On standard output. It never throws for a failed write: main() looks for one at the end.
template <typename... Arguments>
void print(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
  const std::string text = fmt::format(format, std::forward<Arguments>(arguments)...);
  std::fwrite(text.data(), 1, text.size(), stdout);
}

void print_json(const Json& json);
/// In columns: the first `text_columns` to the left, and the rest to the right.
void print_table(const std::vector<std::vector<std::string>>& rows, std::size_t text_columns = 1);

/// Names the work in hand on standard error, if that is a terminal, until it is destroyed.
class Progress {
 public:
  explicit Progress(std::string_view label);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  /// A percentage for one part of that work, until the part is whole.
  static void show(std::string_view part, double share);
};

}  // namespace pipefit
