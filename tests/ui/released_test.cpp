// Whatever a release offered is still offered. Each file in tests/ui/released lists that of one release, a
// fact to a line, and never changes. To record one, run this test with PIPEFIT_RECORD_FROM set to the folder
// of that release's program: the list is then written to surface.txt.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>

#include "support/program_test.hpp"

namespace pipefit::testing {
namespace {

class Released : public ProgramTest {
 protected:
  Finished shell(const std::string& line) const {
    return run(recorded_from != nullptr ? fmt::format("PATH='{}':$PATH; {}", recorded_from, line) : line);
  }

  void add_lines(const std::string& prefix, const std::string& line) {
    std::istringstream lines(shell(line).out);
    for (std::string text; std::getline(lines, text);) surface.insert(fmt::format("{}: {}", prefix, text));
  }

  /// Every key, with the type of what it holds.
  void add_keys(const std::string& path, const Json& json) {
    if (json.is_primitive() || json.is_array()) surface.insert(path + " is " + json.type_name());
    if (json.is_number() && recorded_from == nullptr)
      surface.insert(path + " is null");  // On another machine.
    if (json.is_primitive()) return;
    for (const auto& [key, value] : json.items())
      if (key != "places") add_keys(json.is_array() ? path + "[]" : fmt::format("{}.{}", path, key), value);
  }

  void add_options() {
    add_lines("command", "pipefit --help | sed -n '/^Subcommands/,$ s/^  \\([a-z]*\\) .*/\\1/p'");
    for (const std::string command : {"view", "generate", "inspect", "match", "plan", "lift", "devices",
                                      "bench match", "bench plan", "bench view", "bench lift"})
      add_lines("option of " + command, "pipefit " + command + R"( --help | grep -oP '^  \K-\S+( [^ ]+)?')");
    add_lines("script command",
              R"(printf 'commands\nquit\n' | pipefit lot.csv --script - | cut -f1 | sed 's/ $//')");
  }

  void add_outputs() {
    for (const std::string command :
         {"generate --pipes 4 -o g.csv", "inspect lot.csv", "match lot.csv -o matrix.csv", "devices",
          "plan lot.csv --keep 10 --stalks 2 --limit 0.4 -o job.pipefit -o plan.csv",
          "plan job.pipefit --welded 2 --reject P0012",
          "lift lot.csv --stalks 3 --stalk 2 --hook 1:1 --skid 20 --skid 45 -o line.csv",
          "bench match lot.csv", "bench plan lot.csv", "bench view lot.csv --size 64x64"})
      add_keys(command + ": ", Json::parse(shell("pipefit " + command + " --json").out));
    for (const std::string file : {"matrix.csv", "plan.csv", "line.csv"})
      add_lines("column of " + file, "head -1 " + file + " | tr , '\\n' | nl -w1 -s' '");
    std::istringstream printed(
        shell(
            R"(printf 'race\njoint closed\npick 0 0\nraise 1\nmode lift\nstate\nquit\n' | pipefit job.pipefit --script -)")
            .out);
    for (const char* command : {"pick: ", "state: "}) {
      Json json;
      printed >> json;
      add_keys(command, json);
    }
  }

  void add_exit_codes() {
    for (const std::string command : {"--version",
                                      "help",
                                      "plan lot.csv --limit 0.1",
                                      "plan lot.csv --limit 0.1 --strict",
                                      "plan lot.csv --limit 0.001 --only-passing",
                                      "plan job.pipefit --keep none --ring=off",
                                      "plan job.pipefit --points 64",
                                      "plan job.pipefit --welded 99",
                                      "plan job.pipefit --reject nobody",
                                      "plan lot.csv --welded 1",
                                      "plan lot.csv --keep 5 --ring",
                                      "plan absent.csv",
                                      "plan lot.csv -o lot.csv",
                                      "plan lot.csv -o absent/plan.csv",
                                      "plan lot.csv --frobnicate",
                                      "match lot.csv --engine opencl --device 99",
                                      "match lot.csv --device 99",
                                      "lift",
                                      "generate",
                                      "absent"})
      surface.insert(fmt::format("exit code {}: {}", shell("pipefit " + command).code, command));
  }

  const char* recorded_from = std::getenv("PIPEFIT_RECORD_FROM");
  std::set<std::string> surface;
};

TEST_F(Released, CommandsOptionsExitCodesAndKeysAreAllStillThere) {
  shell("pipefit generate --pipes 12 --points 37 --seed 5 -o lot.csv");
  add_options();
  add_outputs();
  add_exit_codes();
  if (recorded_from != nullptr) std::ofstream("surface.txt") << fmt::format("{}\n", fmt::join(surface, "\n"));
  // A list of choices may grow at its end, and a command by optional arguments.
  for (const std::string& line : std::set(surface))
    for (const char* more : {"|", " ["})
      for (std::size_t bar = line.find(more); bar != std::string::npos; bar = line.find(more, bar + 1))
        surface.insert(line.substr(0, bar));
  int facts = 0;
  for (const auto& release : std::filesystem::directory_iterator(source_path("tests/ui/released"))) {
    std::ifstream lines(release.path());
    for (std::string line; std::getline(lines, line); ++facts) EXPECT_TRUE(surface.contains(line)) << line;
  }
  EXPECT_GT(facts, 500);
}

}  // namespace
}  // namespace pipefit::testing
