// Where a paper needs a fact, the program has it or asks for it.

#include <fmt/format.h>

#include "support/program_test.hpp"

namespace pipefit::testing {
namespace {

using ::testing::Not;

class Defaults : public WithSmallLot {
 protected:
  std::string sheet(const std::string& options) const {
    return succeed("pipefit plan " + options + " -o x.pdf >/dev/null && pdftotext -layout x.pdf -");
  }
};

TEST_F(Defaults, TheTapeGoesRoundTheOutsideOrThereIsNone) {
  const Json bare = json("pipefit plan lot.csv");
  EXPECT_TRUE(bare["tape_on"].is_null() && bare["welds"][0]["tape_mm"].is_null() &&
              bare["welds"][0]["window_above_mm"].is_null());
  EXPECT_THAT(sheet("lot.csv"), ::testing::AllOf(HasSubstr("angle, clock"), Not(HasSubstr("tape"))));
  EXPECT_EQ(json("pipefit plan lot.csv --tape-diameter bore")["tape_on"], "bore");

  succeed("pipefit generate --pipes 4 --outside -o o.csv");
  const Json ends = json("pipefit inspect o.csv")["ends"];
  for (const Json plan = json("pipefit plan o.csv"); const Json& weld : plan["welds"])
    for (const Json& end : ends)
      if (end["pipe"] == weld["fixed_pipe"] && end["end"] == weld["fixed_end"]) {
        EXPECT_NEAR(weld["tape_diameter_mm"], end["outside_diameter_mm"], 0.01);
      }
  folder.write("tally.csv", "pipe,od_mm\nP0001,323.9\nP0002,12.75\n");
  for (const Json plan = json("pipefit plan lot.csv --tally tally.csv --method delivery");
       const Json& weld : plan["welds"])
    EXPECT_EQ(weld["tape_diameter_mm"], weld["fixed_pipe"] == "P0001" ? Json(323.9) : Json());
}

TEST_F(Defaults, ASeamRuleNeedsTheSeamsAndNoWindowBreaksIt) {
  folder.write("tally.csv", "pipe,seam_deg\nP0001,90\n");
  expect_refusal("pipefit plan lot.csv --seam-apart 30", 2, {"--seams-on-datum"});
  expect_refusal("pipefit match lot.csv --seam-apart 30", 2, {"--seams-on-datum"});
  expect_refusal("pipefit plan lot.csv --seam-within 90 --tally tally.csv", 2, {"P0002", "--seams-on-datum"});
  for (const Json plan =
           json("pipefit plan lot.csv --seam-apart 40 --seams-on-datum --mark-error 10 --limit 9");
       const Json& weld : plan["welds"]) {
    EXPECT_GE(weld["seam_gap_deg"], 50);
    EXPECT_GE(weld["mark_deg"].get<double>() - weld["window_below_deg"].get<double>(), 40);
    EXPECT_LE(weld["mark_deg"].get<double>() + weld["window_above_deg"].get<double>(), 320);
  }
}

TEST_F(Defaults, AZoneInMetresNeedsLengthsAndAWeld) {
  succeed("sed -i 14,99d lot.csv");
  expect_refusal("pipefit plan lot.csv --zone 20m-60m:0.9", 2, {"--pipe-length"});
  const Json plan = json("pipefit plan lot.csv --zone 20m-60m:0.9 --pipe-length 25");
  EXPECT_EQ((Json{plan["welds"][0]["limit_mm"], plan["welds"][2]["limit_mm"], plan["nominal_lengths"]}),
            (Json{0.9, 0.5, true}));
  EXPECT_THAT(sheet("lot.csv --pipe-length 25"), HasSubstr("150.0 m nominal"));
  const std::string issue = "pipefit plan lot.csv --pipe-length 12 --issue A -o job.pipefit --zone ";
  expect_refusal(issue + "13m-14m:0.9", 2, {"no weld lies in the zone"});
  expect_refusal(issue + "900m-990m:0.9", 2, {"no weld lies in the zone"});
  folder.write("tally.csv", "pipe,length_m\nP0001,12\nP0099,12\n");
  succeed(issue + "900m-990m:0.9 --tally tally.csv");
}

TEST_F(Defaults, ALiftAssumesNoWall) {
  expect_refusal("pipefit lift lot.csv --run 1:4", 2, {"--wall"});
  expect_refusal("pipefit lift --length 60 --outside-diameter 324", 2, {"--wall"});
  EXPECT_THAT(succeed("pipefit lift lot.csv --run 1:4 --wall 22"), HasSubstr("x 22 mm"));
}

TEST_F(Defaults, NoCounterboreIsPlannedOnANominalWall) {
  succeed(
      R"(awk -F, '{printf "%s", $0; for (k = 0; k < 37; ++k) printf NR == 1 ? ",w" k : ",21.95"; print ""}' lot.csv >walls.csv)");
  expect_refusal("pipefit plan walls.csv --limit 0.35 --counterbore --min-wall 18", 2, {"nominal"});
}

TEST_F(Defaults, NoOutputReplacesAFileOfTheProjectsUnderAnyName) {
  folder.write("zones.csv", "from,to,limit_mm\n1,5,0.9\n");
  succeed(
      "mkdir scans && head -13 lot.csv > scans/lot.csv && pipefit plan scans --zones zones.csv -o "
      "job.pipefit && cp "
      "scans/lot.csv copy.csv");
  for (const std::string name : {"copy.csv", "zones.csv"}) {
    expect_refusal("pipefit plan job.pipefit -o " + name, 2, {"would be lost"});
    expect_refusal("pipefit job job.pipefit save " + name, 2, {"would be lost"});
  }
}

TEST_F(Defaults, PapersKeepTheNamesOnTheSteel) {
  succeed(
      "sed -E 's/^P([0-9]+),N/P\\1,A/; s/^P([0-9]+),S/P\\1,B/; "
      "s/^P([0-9]+)/PO4500123456-LOT02-HEAT870001-X65-\\1-PSL2-SMLS-BARE-PRODUCTION-RISER-FIELD/' lot.csv "
      ">long.csv");
  const std::string text = sheet("long.csv");
  for (int serial = 1; serial <= 30; ++serial) EXPECT_THAT(text, HasSubstr(fmt::format("…{:04}…", serial)));
  EXPECT_THAT(
      text, ::testing::AllOf(HasSubstr("A end first"), Not(HasSubstr("North")), HasSubstr("X65-0001-PSL2")));
  const Json weld = json("pipefit plan long.csv")["welds"][0];
  EXPECT_EQ(weld["fixed_end_name"], weld["fixed_end"] == "N" ? "A" : "B");
}

TEST_F(Defaults, ATitleThatRunsLeftwardsTurnsNoOtherWords) {
  succeed("pipefit plan lot.csv --job 'خط الأنابيب 7' --issue ب -o job.pipefit -o x.pdf");
  const std::string words = succeed("pdftotext -bbox -l 1 x.pdf -");
  const auto left_of = [&](const std::string& word) {
    return std::stod(words.substr(words.rfind("xMin=", words.rfind('>' + word)) + 6));
  };
  EXPECT_LT(left_of("Revision<"), left_of("of<"));
}

TEST_F(Defaults, TheSheetIsTheCrewsAndTheReportTheEngineers) {
  EXPECT_THAT(sheet("lot.csv -o job.pipefit"), Not(::testing::ContainsRegex("[Bb]ound|SHA-256")));
  for (const std::string command : {"plan job.pipefit --report r.pdf", "job job.pipefit report r.pdf"})
    EXPECT_THAT(succeed("rm -f r.pdf; pipefit " + command + " >/dev/null && pdftotext r.pdf -"),
                ::testing::AllOf(HasSubstr("Bound"), HasSubstr("As delivered"), HasSubstr("SHA-256")));
}

TEST_F(Defaults, ANoteIsSaidWhenItIsNew) {
  EXPECT_THAT(run("pipefit plan lot.csv -o job.pipefit").err, HasSubstr("too coarse"));
  EXPECT_EQ(run("pipefit plan job.pipefit").err, "");
}

}  // namespace
}  // namespace pipefit::testing
