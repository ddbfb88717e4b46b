#include "support/program_test.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace pipefit::testing {
namespace {

using YardRules = WithSmallLot;
using ::testing::Not;

TEST_F(YardRules, ErrorsAreJudgedAndProved) {
  succeed("pipefit generate --model welded --pipes 100 --points 360 -o welded.csv");
  const Json plan = json("pipefit plan welded.csv --as-measured --engine cpu --mark-error 5");
  EXPECT_NEAR(plan["lower_bound_mm"], 0.6230, 5e-5);
  EXPECT_TRUE(plan["proved_optimal"]);
  EXPECT_EQ(plan["failing_at_miss"][1]["failing"], plan["failing"]);
  EXPECT_LT(plan["without_rule"]["mark-error"]["worst_mm"], plan["worst_mm"]);
}

TEST_F(YardRules, ARuleThatCannotBeKeptIsNamed) {
  const std::string plan = "pipefit plan lot.csv ";
  expect_refusal(plan + "--seams-on-datum --seam-apart 100 --seam-within 30", 2,
                 {"--seam-apart", "--seam-within"});
  expect_refusal(plan + "--pin P0020@2 --reach 5", 2, {"--pin", "--reach", "P0020"});
  expect_refusal(plan + "--pin P0001@2 --pin P0002@2", 2, {"P0001 is pinned there too"});
  expect_refusal(plan + "--only-passing --reach 5", 2, {"--only-passing", "--reach"});
  expect_refusal(plan + "--ring --zone 1-2:0.3", 2, {"--ring", "--zone"});
  expect_refusal(plan + "--zone 5-2:0.3", 2, {"5-2"});
  expect_refusal(plan + "--method delivery --pin P0020@2", 1, {"--pin"});
}

TEST_F(YardRules, TheTallyPlacesSeamsAndRacksAndThePapersShowThem) {
  succeed("pipefit generate --pipes 4 --points 360 -o four.csv");
  folder.write("tally.csv",
               "pipe,length,seam,rack,slot\nP0001,10,8:04,B,1\nP0002,11,118,A,10\nP0003,12,,A,9\nP0004,13,12:"
               "00,C,1\n");
  folder.write("zones.csv", "from;to;limit_mm;name\n20m;30m;2,5;=Höhe\n");
  const Json plan = json(
      "pipefit plan four.csv --tally tally.csv --reach 1 --no-flip --seam-apart 100mm --seam-within 60 "
      "--seams-on-datum --tape-diameter bore "
      "--zones zones.csv "
      "-o plan.csv -o sheet.pdf -o job.pipefit");
  EXPECT_EQ(plan["stalks"][0]["pipes"], Json({"P0003", "P0002", "P0001", "P0004"}));
  // Facing a South end, 118° on the North end is at -118°.
  const Json& second = plan["welds"][1];
  EXPECT_NEAR(second["seam_gap_deg"],
              std::abs(std::remainder(second["mark_deg"].get<double>() + 118 - 118, 360)), 1e-3);
  EXPECT_NEAR(plan["welds"][0]["seam_gap_deg"],
              std::abs(std::remainder(plan["welds"][0]["mark_deg"].get<double>() - 118, 360)), 1e-3);
  EXPECT_GE(second["seam_gap_deg"], 40.9);
  EXPECT_EQ(second["zone"], "=Höhe");
  EXPECT_EQ(plan["welds"][2]["limit_mm"], 0.5);
  EXPECT_THAT(read_file(folder / "plan.csv"), HasSubstr(",2.5,\"'=Höhe\","));
  const std::string sheet = succeed("pdftotext -layout sheet.pdf -");
  for (const char* phrase :
       {"Zone =Höhe (20m-30m)", "limit 2.5 mm", "Outside the zones", "Loose seam", "Picking list"})
    EXPECT_THAT(sheet, HasSubstr(phrase));
  EXPECT_THAT(sheet, ::testing::ContainsRegex("A ?/ ?9 +P0003 +1 +1.*A ?/ ?10 +P0002 +2"));
  EXPECT_EQ(json("pipefit plan job.pipefit")["welds"], plan["welds"]);
}

TEST_F(YardRules, ABeadIsBridgedOnRequest) {
  succeed("pipefit generate --model welded --pipes 20 --points 360 -o welded.csv");
  const std::string plan = "pipefit plan welded.csv --engine cpu --seam-apart 20 --seams-on-datum";
  EXPECT_LT(json(plan + " --ignore-bead 6")["mean_mm"], json(plan)["mean_mm"]);
}

TEST_F(YardRules, ReachesAreComparedOnRequest) {
  EXPECT_THAT(succeed("pipefit plan lot.csv --keep 4"), Not(HasSubstr("Reach")));
  const Json rows = json("pipefit plan lot.csv --keep 4 --compare-reach")["reaches"];
  ASSERT_EQ(rows.size(), 4);
  EXPECT_EQ(rows[3]["reach"], 20);
  EXPECT_LT(rows[3]["worst_mm"], rows[0]["worst_mm"]);
}

TEST_F(YardRules, OnlyPassingFindsTheWholeLotAndSaysSo) {
  std::string scans = "pipe,end,r0,r1,r2,r3,r4,r5,r6,r7\n";
  for (int pipe = 1; pipe <= 70; ++pipe)
    for (const auto& [end, size] : {std::pair{'N', pipe % 4}, {'S', pipe / 11 % 4}})
      scans += fmt::format("P{},{},{}\n", pipe, end, fmt::join(std::vector(8, 140 + 0.25 * size), ","));
  folder.write("round.csv", scans);
  const Json plan = json("pipefit plan round.csv --no-flip --limit 0.3 --only-passing");
  EXPECT_EQ(plan["welds"].size(), 69);
  EXPECT_TRUE(plan["length_proved"]);
}

TEST_F(YardRules, TwoSizesInOneFileAreNamedAndProved) {
  succeed(
      "pipefit generate --pipes 400 --points 16 -o a.csv; pipefit generate --model welded --pipes 400 "
      "--points 16 -o b.csv; "
      "(cat a.csv; tail -n +2 b.csv | sed s/^P/Q/) > two.csv");
  const Json plan = json("pipefit plan two.csv --engine cpu");
  EXPECT_TRUE(plan["proved_optimal"]);
  EXPECT_THAT(plan["notes"].dump(), HasSubstr("800 ends of 280.0 mm, 800 ends of 584.2 mm"));
}

}  // namespace
}  // namespace pipefit::testing
