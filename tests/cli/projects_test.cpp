#include <algorithm>

#include "support/program_test.hpp"

namespace pipefit::testing {
namespace {

using Projects = WithSmallLot;

TEST_F(Projects, AProjectIsReportedAsStoredAndReplannedOnRequest) {
  const Json first = json("pipefit plan lot.csv --keep 26 --limit 0.8 -o job.pipefit");
  EXPECT_EQ(json("pipefit plan job.pipefit")["welds"], first["welds"]);
  EXPECT_EQ(json("pipefit plan job.pipefit --stalks 3")["welds"][7]["mark_deg"],
            first["welds"][7]["mark_deg"]);

  const std::string reject = first["welds"][15]["loose_pipe"];
  const std::string stored = read_file(folder / "job.pipefit");
  EXPECT_THAT(run("pipefit plan job.pipefit --reject " + reject).err, HasSubstr("add -o job.pipefit"));
  EXPECT_EQ(read_file(folder / "job.pipefit"), stored);
  succeed("pipefit plan job.pipefit --welded 8 --reject " + reject + " -o job.pipefit");
  const Json mended = json("pipefit plan job.pipefit");
  EXPECT_EQ(mended["rejected"], Json::array({reject}));
  EXPECT_TRUE(std::equal(first["welds"].begin(), first["welds"].begin() + 8, mended["welds"].begin(),
                         [](const Json& a, const Json& b) {
                           return a["loose_pipe"] == b["loose_pipe"] && a["mark_deg"] == b["mark_deg"];
                         }));
  expect_refusal("pipefit plan job.pipefit --reject " + first["welds"][2]["loose_pipe"].get<std::string>(), 2,
                 {"welded"});
  expect_refusal("pipefit plan job.pipefit --points 64", 2, {"--points", "afresh"});
}

TEST_F(Projects, ANewScanReplacesTheOldOneInThePlan) {
  const Json first = json("pipefit plan lot.csv -o job.pipefit");
  succeed("pipefit generate --model welded --pipes 2 --points 37 -o wide.csv && head -3 wide.csv > new.csv");
  const Finished again = run("pipefit plan job.pipefit new.csv --json");
  EXPECT_THAT(again.err, HasSubstr("replaced 2 scans (P0001 N, P0001 S)"));
  const Json mended = Json::parse(again.out);
  EXPECT_EQ(mended["welds"].size(), 29) << "a mend keeps the length";
  EXPECT_EQ(mended["failing"], 1) << "the misfit goes to an end of the string";
  EXPECT_GT(mended["worst_mm"], 100);
  const Json built = json("pipefit plan job.pipefit new.csv --welded 29");
  EXPECT_EQ(built["failing"], 2);
  EXPECT_EQ(built["changes"], Json::array()) << "they were made at their painted marks";
}

TEST_F(Projects, OnlyAnOptionThatTheOrderDependsOnSortsAgain) {
  const auto marks = [](const Json& plan) {
    Json list;
    for (const Json& weld : plan["welds"]) list.push_back({weld["loose_pipe"], weld["mark_deg"]});
    return list;
  };
  struct Case {
    std::string made_with, given;
    bool sorts;
  };
  for (const auto& [made_with, given, sorts] :
       std::vector<Case>{{"--keep 15", "--welded 3 --keep 15", false},
                         {"--keep 15", "--welded 3 --keep 16", true},
                         {"--keep 15", "--limit 0.3 --stalks 2", false},
                         {"--only-passing --limit 0.4", "--limit 0.4 --welded 3", false},
                         {"--only-passing --limit 0.4", "--limit 0.6", true},
                         {"--only-passing --limit 0.4", "--only-passing=off", true},
                         {"--only-passing --limit 0.4", "--only-passing=off --welded 3", false},
                         {"--ring", "--welded 3", false},
                         {"--ring", "--welded 30", false},
                         {"--method greedy", "--welded 3", false},
                         {"--method delivery", "--welded 3 --method best", true}}) {
    const Json before = marks(json("pipefit plan lot.csv -o job.pipefit " + made_with));
    const Json plan = json("pipefit plan job.pipefit " + given);
    const Json after = marks(plan);
    EXPECT_EQ(after != before, sorts) << made_with << ", then " << given;
    EXPECT_TRUE(std::equal(before.begin(), before.begin() + plan["welded"].get<int>(), after.begin()));
  }
}

TEST_F(Projects, NewScansAreReadAsTheProjectsOwnWere) {
  succeed(R"(awk -F, -v OFS=, 'NR > 1 { for (i = 3; i <= NF; i++) $i /= 25.4 } 1' lot.csv > inches.csv)");
  succeed("head -9 inches.csv > again.csv; head -9 lot.csv | sed '1s/,r0,/,r0_mm,/' > again_mm.csv");
  const Json first = json("pipefit plan inches.csv --units in --clockwise south -o job.pipefit");
  EXPECT_EQ(json("pipefit plan job.pipefit again.csv")["welds"], first["welds"]);
  EXPECT_THAT(run("sed s/^P/Q/ again.csv > more.csv; pipefit plan job.pipefit more.csv --accept all").err,
              HasSubstr("the project's --clockwise south"));
  expect_refusal("head -9 lot.csv > bare.csv; pipefit plan job.pipefit bare.csv", 2,
                 {"no line pipe", "--units mm"});
  EXPECT_NEAR(json("pipefit plan job.pipefit again_mm.csv")["mean_mm"], first["mean_mm"], 1e-3);
  EXPECT_THAT(run("pipefit plan job.pipefit --clockwise north").err, HasSubstr("only on new scans"));
  EXPECT_THAT(run("pipefit plan job.pipefit --units mm").err, HasSubstr("--units acts only"));
  EXPECT_THAT(run("pipefit plan job.pipefit --units in --clockwise south").err,
              ::testing::Not(HasSubstr("acts only")));
  EXPECT_NE(json("pipefit plan job.pipefit again.csv --clockwise none")["welds"], first["welds"]);
}

}  // namespace
}  // namespace pipefit::testing
