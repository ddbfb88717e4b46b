#pragma once

// Doing what a refusal says.

#include <regex>

#include "project/settings.hpp"
#include "support/scan_text.hpp"

namespace pipefit::testing {

/// The options with one more: that which `message` advises just before the words `deed`, as a user would type
/// it.
inline ScanOptions advised(ScanOptions options, const std::string& message, const std::string& deed) {
  std::smatch found;
  if (!std::regex_search(message, found, std::regex(R"re(--([a-z-]+) (?:"([^"]*)"|([^ ]+)) )re" + deed))) {
    ADD_FAILURE() << "no advice \"" << deed << "\" in: " << message;
    return options;
  }
  const std::string name = found[1], given = found[2].matched ? found[2] : found[3];
  const std::string value =
      name == "columns" && !options.columns.empty() ? options.columns + ',' + given : given;
  return patched({std::move(options)}, {{&find_setting(name), value, name}}).scan_as_taped();
}

/// Expects `read` to refuse once for each of the `deeds`, and gives what it reads once they are done.
template <typename Read>
auto after_advice(Read read, std::initializer_list<std::string> deeds, ScanOptions options = {}) {
  for (const std::string& deed : deeds) options = advised(options, error_of([&] { read(options); }), deed);
  return read(options);
}

}  // namespace pipefit::testing
