// The names that the last release documented still work. released_names.txt says how they are listed.

#include <fmt/format.h>

#include <fstream>
#include <iterator>
#include <set>
#include <sstream>

#include "support/program_test.hpp"

namespace pipefit::testing {
namespace {

using Names = std::set<std::string>;

struct DocumentedUse {
  std::string command;
  std::string input;
  Names printed;
};

Names words_in(const std::string& text) {
  std::istringstream words(text);
  return {std::istream_iterator<std::string>(words), {}};
}

std::vector<DocumentedUse> documented_uses() {
  std::vector<DocumentedUse> uses;
  std::ifstream lines(source_path("tests/ui/released_names.txt"));
  for (std::string line; std::getline(lines, line);) {
    if (line.empty() || line.starts_with('#')) continue;
    if (line.starts_with("$ "))
      uses.push_back({line.substr(2)});
    else if (line.starts_with("< "))
      uses.back().input += line.substr(2) + '\n';
    else
      uses.back().printed.merge(words_in(line));
  }
  return uses;
}

/// Each key by its path, both bare and with the type of what it holds.
void add_keys(const std::string& path, const Json& json, Names& names) {
  names.insert({path, fmt::format("{}:{}", path, json.type_name())});
  if (json.is_primitive()) return;
  for (const auto& [key, value] : json.items())
    add_keys(json.is_array() ? path + "[]" : fmt::format("{}.{}", path, key), value, names);
}

using Released = ProgramTest;

TEST_F(Released, EveryDocumentedNameStillWorks) {
  const std::vector<DocumentedUse> uses = documented_uses();
  ASSERT_FALSE(uses.empty());
  for (const auto& [command, input, printed] : uses) {
    folder.write("input.txt", input);
    const std::string output = succeed(fmt::format("set -o pipefail; {{ {}; }} <input.txt", command));
    Names names;
    if (output.starts_with('{'))
      add_keys("", Json::parse(output), names);
    else
      names = words_in(output);
    for (const std::string& name : printed) EXPECT_TRUE(names.contains(name)) << name << " from " << command;
  }
}

}  // namespace
}  // namespace pipefit::testing
