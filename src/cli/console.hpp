#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace pipefit {

using Json = nlohmann::ordered_json;

/// A line on standard error.
void tell(std::string_view text);
void print_json(const Json& json);
/// In columns: the first `text_columns` to the left, and the rest to the right.
void print_table(const std::vector<std::vector<std::string>>& rows, std::size_t text_columns = 1);

/// A percentage on standard error, if that is a terminal. It is wiped at the end.
class Progress {
 public:
  explicit Progress(std::string_view label);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  void show(double share) const;

 private:
  std::string label_;
};

}  // namespace pipefit
