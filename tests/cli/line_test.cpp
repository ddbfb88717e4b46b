#include <fmt/format.h>

#include "support/program_test.hpp"

namespace pipefit::testing {
namespace {

using ::testing::AllOf;
using ::testing::Not;

/// job.pipefit is revision A of 24 pipes in three stalks, with six spares and ten welds made.
class Line : public WithSmallLot {
 protected:
  void SetUp() override {
    WithSmallLot::SetUp();
    succeed("pipefit plan lot.csv --keep 24 --stalks 3 --limit 0.7 --job 'Riser 7' --issue A -o job.pipefit");
    issued = change("--welded 10");
  }

  Json change(const std::string& options) const {
    return json("pipefit plan job.pipefit -o job.pipefit " + options);
  }
  std::string loose_pipe(int weld) const { return issued["welds"][weld - 1]["loose_pipe"]; }
  std::string loose_end(int weld) const {
    return loose_pipe(weld) + ':' + issued["welds"][weld - 1]["loose_end"].get<std::string>();
  }
  std::string printed(const std::string& command) const {
    return succeed(command + " -o out.pdf >/dev/null && pdftotext -layout out.pdf -");
  }

  Json issued;
};

TEST_F(Line, ChangesCountFromTheLastRevisionAndAreOnThePapers) {
  EXPECT_EQ(issued["revision"], "A");
  EXPECT_EQ(issued["changes"], Json::array());
  EXPECT_THAT(printed("pipefit plan job.pipefit"),
              AllOf(HasSubstr("Riser 7"), Not(HasSubstr("EDITED SINCE"))));
  const Json mended = change("--reject " + loose_pipe(15) + " --why 'bevel damage'");
  ASSERT_FALSE(mended["changes"].empty());
  EXPECT_THAT(printed("pipefit plan job.pipefit"), HasSubstr("EDITED SINCE"));
  EXPECT_THAT(printed("pipefit plan job.pipefit --changes"),
              AllOf(HasSubstr(loose_pipe(15)), Not(HasSubstr(loose_pipe(2)))));
  EXPECT_THAT(printed("pipefit plan job.pipefit --stalk 1"),
              AllOf(HasSubstr(loose_pipe(2)), Not(HasSubstr(loose_pipe(12)))));
  expect_refusal("pipefit plan job.pipefit --issue A -o job.pipefit", 2, {"another name"});
  const Json made = change("--made t20");
  for (const Json& weld : made["welds"]) EXPECT_EQ(weld["made"], weld["tag"] == "20" || weld["weld"] <= 10);
  EXPECT_EQ(change("--issue B")["changes"], Json::array());
  EXPECT_THAT(printed("pipefit log job.pipefit"), HasSubstr("bevel damage"));
}

TEST_F(Line, AReasonGoesWithEveryPipeThatIsHeld) {
  succeed(
      fmt::format("pipefit job job.pipefit --hold {} --hold {} --why bent", loose_pipe(15), loose_pipe(19)));
  const std::string log = succeed("pipefit log job.pipefit");
  for (const int weld : {15, 19}) EXPECT_THAT(log, ::testing::ContainsRegex(loose_pipe(weld) + "[^P]*bent"));
}

TEST_F(Line, ChoicesChangeNothingAndWeldedPipesStay) {
  const std::string before = read_file(folder / "job.pipefit");
  EXPECT_GT(change("--choices --hold " + loose_pipe(15))["choices"].size(), 1);
  EXPECT_TRUE(read_file(folder / "job.pipefit") == before);
  expect_refusal("pipefit plan job.pipefit --reject " + loose_pipe(10), 2, {loose_pipe(10), "--cut-out"});
  EXPECT_EQ(change("--take 2 --hold " + loose_pipe(15))["held"], Json({loose_pipe(15)}));
  EXPECT_THAT(change("--restore " + loose_pipe(15))["spares"], ::testing::Contains(loose_pipe(15)));
}

TEST_F(Line, ACutEndHasNoMarkUntilANewScanComesAndTheOldOneStaysVoid) {
  const Json cut = change("--cut-back " + loose_end(15) + ":200");
  EXPECT_TRUE(cut["welds"][14]["hilo_mm"].is_null());
  EXPECT_FALSE(cut["welds"][14]["passes"]);
  EXPECT_EQ(cut["withdrawn_marks"], Json({"15"}));
  EXPECT_NEAR(cut["stalks"][1]["length_m"], 8 * 12.2 - 0.2, 1e-6);
  expect_refusal("pipefit plan job.pipefit --welded 15", 2, {"awaits a scan"});
  succeed(fmt::format("grep -E '^(pipe|{}),' lot.csv > old.csv", loose_end(15).replace(5, 1, ",")));
  for (const char* direction : {"none", "both"}) {
    const Finished again =
        run(fmt::format("pipefit plan job.pipefit old.csv --json --clockwise {}", direction));
    EXPECT_THAT(again.err, HasSubstr("skipped 1 old scan"));
    EXPECT_EQ(Json::parse(again.out)["withdrawn_marks"], Json({"15"})) << direction;
  }
  succeed("pipefit generate --pipes 30 --points 37 --seed 6 -o other.csv; grep -E '^(pipe|" + loose_pipe(15) +
          "),' other.csv > new.csv");
  const Json rescanned = change("new.csv");
  for (const Json& weld : rescanned["welds"]) EXPECT_FALSE(weld["awaiting_scan"]);
  EXPECT_EQ(change("lot.csv")["welds"], rescanned["welds"]);
}

TEST_F(Line, ReadingsMakeWeldsReachTheLogAndOutliveACutOut) {
  folder.write("bad.csv", "weld,hilo_mm\n12,0.3\n99,0.3\n");
  const std::string before = read_file(folder / "job.pipefit");
  expect_refusal("pipefit record job.pipefit bad.csv -o job.pipefit", 2, {"bad.csv, row 3", "99"});
  EXPECT_TRUE(read_file(folder / "job.pipefit") == before);
  folder.write("good.csv", "weld,hilo_mm,welder,date\n20,0.31,=W7,2024-05-02\n20,0.375,=W7,2024-05-02\n");
  const Json gauged = json("pipefit record job.pipefit good.csv -o job.pipefit");
  EXPECT_EQ(gauged["welds"][19]["measured_mm"], 0.375);
  EXPECT_TRUE(gauged["welds"][19]["made"]);
  EXPECT_EQ(gauged["welded"], 10);
  EXPECT_THAT(succeed("pipefit log job.pipefit -o log.csv >/dev/null; cat log.csv"),
              HasSubstr(",\"'=W7\",2024-05-02,"));
  EXPECT_TRUE(change("--cut-out 20")["welds"][19]["awaiting_scan"]);
  EXPECT_THAT(succeed("pipefit log job.pipefit"), HasSubstr("measured 0.375 mm"));
}

TEST_F(Line, NoRuleIsPricedOnAVoidScan) {
  EXPECT_THAT(succeed("pipefit plan job.pipefit --mark-error 5 --method best -o job.pipefit"),
              HasSubstr("Without --mark-error"));
  change("--cut-out 4");
  EXPECT_THAT(succeed("pipefit plan job.pipefit --mark-error 4"), Not(HasSubstr("Without --mark-error")));
}

using Deliveries = WithSmallLot;

TEST_F(Deliveries, FindTheirRowsInTheTallyAndSayHowTheyWereRead) {
  std::string tally = "pipe,length,heat,status,OD (mm),WT (mm)\n";
  for (int pipe = 1; pipe <= 30; ++pipe)
    tally +=
        fmt::format("P{:04},12.7,H{},{},323.9,25.4\n", pipe, pipe % 3, pipe % 14 == 0 ? "Quarantine" : "OK");
  folder.write("tally.csv", tally);
  succeed(
      "head -31 lot.csv > first.csv; sed 2,31d lot.csv > second.csv; pipefit plan first.csv --tally "
      "tally.csv --clockwise south -o job.pipefit");
  const Finished second =
      run("pipefit plan job.pipefit second.csv --method best --stalk-length 200 -o job.pipefit");
  EXPECT_THAT(second.err, HasSubstr("the new scans were read with the project's --clockwise south"));
  const Json plan = json("pipefit plan job.pipefit");
  EXPECT_EQ(plan["held"], Json({"P0014", "P0028"}));
  EXPECT_NEAR(plan["stalks"][0]["length_m"], 14 * 12.7, 1e-6);
  EXPECT_EQ(plan["inputs"].back()["clockwise"], "south");
  EXPECT_THAT(plan["notes"].dump(), Not(HasSubstr("tally")));
  EXPECT_THAT(succeed("pipefit log job.pipefit --json"), HasSubstr("\"H2\""));
  EXPECT_THAT(succeed("pipefit lift job.pipefit --stalk 1"), HasSubstr("323.9 x 25.4 mm"));
}

}  // namespace
}  // namespace pipefit::testing
