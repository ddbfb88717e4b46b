// `pipefit job`, and specifications.

#include <fmt/format.h>

#include "support/issued_job.hpp"

namespace pipefit::testing {
namespace {

using JobCommand = WithIssuedJob;
using Specification = WithSmallLot;

TEST_F(JobCommand, SavesInPlaceAndSaysWhatIsDue) {
  const std::string before = read_file(folder / "a.pipefit");
  EXPECT_THAT(succeed("pipefit job a.pipefit"), HasSubstr("revision A"));
  EXPECT_EQ(read_file(folder / "a.pipefit"), before);
  succeed("env -u DISPLAY pipefit job a.pipefit reject " + loose_pipe(20) + " bevel damage");
  succeed("pipefit job a.pipefit cut-back " + loose_pipe(3) + ":N:50");
  std::vector<std::string> due;
  for (const Json state = json("pipefit job a.pipefit"); const Json& one : state["due"])
    due.push_back(one["what"]);
  EXPECT_THAT(due, ::testing::IsSupersetOf({"issue", "scan", "weld"}));
  EXPECT_THAT(succeed("pipefit log a.pipefit"), HasSubstr("bevel damage"));
  expect_refusal("pipefit job a.pipefit generate", 2, {"unknown command"});
  expect_refusal("pipefit job a.pipefit set units in", 2, {"--units"});
}

TEST_F(JobCommand, AScriptTakesEffectWholeOrNotAtAll) {
  const std::string before = read_file(folder / "a.pipefit");
  const std::string lines = fmt::format("welded 3\nreject {}\nissue B\nsave x.pdf\n", loose_pipe(20));
  folder.write("bad.txt", lines + "reject nobody\n");
  const Finished failed = run("pipefit job a.pipefit --script bad.txt");
  EXPECT_EQ(failed.code, 2);
  EXPECT_THAT(failed.err, ::testing::AllOf(HasSubstr("line 5"), ::testing::Not(HasSubstr("issued"))));
  EXPECT_EQ(read_file(folder / "a.pipefit"), before);
  EXPECT_FALSE(std::filesystem::exists(folder / "x.pdf"));
  folder.write("good.txt", lines + "welded 4\n");
  EXPECT_THAT(paper("pipefit job a.pipefit --script - <good.txt"), HasSubstr("Revision B"));
  EXPECT_EQ(json("pipefit job a.pipefit")["made"], 4);
}

TEST_F(JobCommand, CommandsAtOnceAllTakeEffect) {
  succeed("for weld in 1 2 3 3; do pipefit job a.pipefit reading $weld 0.2 >/dev/null & done; wait");
  const Json welds = json("pipefit log a.pipefit")["welds"];
  EXPECT_EQ((Json{welds[0]["readings"].size(), welds[1]["readings"].size(), welds[2]["readings"].size()}),
            (Json{1, 1, 2}));
}

TEST_F(JobCommand, AKillLosesNothingThatWasReportedSaved) {
  const std::string told = succeed(
      "for ms in 005 010 020 040 080 160 999; do timeout -s KILL 0.$ms pipefit job a.pipefit reading 1 0.2 "
      "2>&1 >/dev/null; done; "
      "pipefit job a.pipefit reading 1 0.2 2>&1");
  std::size_t saved = 0;
  for (std::size_t at = told.find("saved "); at != std::string::npos; at = told.find("saved ", at + 1))
    ++saved;
  EXPECT_GE(saved, 1);
  EXPECT_GE(json("pipefit log a.pipefit")["welds"][0]["readings"].size(), saved);
}

TEST_F(JobCommand, ListsMendsAndTakesOne) {
  const Json choices = json("pipefit job a.pipefit choices reject " + loose_pipe(20))["choices"];
  ASSERT_GE(choices.size(), 2);
  EXPECT_EQ(json("pipefit job a.pipefit --take 2 reject " + loose_pipe(20))["changes"],
            choices[1]["changes"]);
}

TEST_F(Specification, GivesWhatItsOptionsGiveAndIsOverruledByThem) {
  succeed("mkdir job");
  folder.write("job/tally.csv", "pipe,length_m\nP0001,20\n");
  folder.write("job/riser.toml",
               "# Riser 7\njob = \"Riser \\\"7\\\"\"\ntally = \"tally.csv\"\nlimit = 0.9\nkeep = 12\nno-flip "
               "= true\nstalks = 3\nzone = [\"1-3:0.8:top\", \"9-11:0.85\"]\n");
  Json plan = json("pipefit plan lot.csv --spec job/riser.toml -o job.pipefit -o again.toml");
  EXPECT_EQ(plan["job"], "Riser \"7\"");
  EXPECT_EQ(plan["welds"], json("pipefit plan lot.csv --tally job/tally.csv --limit 0.9 --keep 12 --no-flip "
                                "--stalks 3 --zone 1-3:0.8:top --zone 9-11:0.85 -o other.pipefit")["welds"]);
  EXPECT_EQ(plan["welds"],
            json("pipefit plan lot.csv --tally job/tally.csv --spec again.toml -o third.pipefit")["welds"]);
  plan = json("pipefit plan lot.csv --zone 2-2:0.7 --spec job/riser.toml --limit 1 --stalk-length 900");
  EXPECT_EQ((Json{plan["welds"][0]["limit_mm"], plan["welds"][1]["limit_mm"], plan["stalks"].size()}),
            (Json{1, 0.7, 1}));
  expect_refusal("pipefit job job.pipefit save job/riser.toml", 2, {"would be lost"});
}

TEST_F(Specification, GivenAgainOrdersNoIssuedStringAfresh) {
  folder.write("riser.toml", "method = \"best\"\nlimit = 0.9\nkeep = 25\n");
  const std::string pipe =
      json("pipefit plan lot.csv --spec riser.toml -o job.pipefit")["welds"][9]["loose_pipe"];
  succeed("pipefit plan job.pipefit --reject " + pipe + " --issue A -o job.pipefit");
  for (const std::string command : {"plan job.pipefit --spec", "job job.pipefit spec"})
    EXPECT_TRUE(json("pipefit " + command + " riser.toml")["changes"].empty());
}

TEST_F(Specification, IsRefusedByLineWithTheNearestKey) {
  for (const auto& [line, phrase] : {std::pair{"seam-aprt = 30", "'seam-apart'"},
                                     {"mark_error = 2", "'mark-error'"},
                                     {"Limit = 1", "'limit'"},
                                     {"limit = 0,5", "decimal point"},
                                     {"limit = true", "a number"},
                                     {"ring = 1", "on or off"},
                                     {"keep = 2.5", "whole number"},
                                     {"[plan]", "table"},
                                     {"keep = 9", "line 2"}}) {
    folder.write(
        "bad.toml",
        fmt::format("{}\n{}\n", std::string_view(line) == "keep = 9" ? line : "paper = \"a4\"", line));
    expect_refusal("pipefit plan lot.csv --spec bad.toml", 2, {"bad.toml, line 2", phrase});
  }
}

}  // namespace
}  // namespace pipefit::testing
