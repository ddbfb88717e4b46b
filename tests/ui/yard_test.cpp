#include "ui/viewer_test.hpp"

namespace pipefit::testing {
namespace {

using YardWindow = ViewerTest;

TEST_F(YardWindow, AZoneIsTypedInAndDraggedAlongTheChart) {
  launch_small();
  click_through({"Edit rules…", "Add a zone"});
  fill_in("zones 1 name", "sag");
  fill_in("zones 1 limit", "0.3");
  click("Close");
  const auto zoned = [&] {
    std::vector<int> numbers;
    const Json now = state();
    for (const Json& weld : now["plan"]["welds"])
      if (weld["zone"] == "sag") numbers.push_back(weld["weld"]);
    return std::pair(numbers.at(0), numbers.back());
  };
  EXPECT_EQ(zoned(), std::pair(1, 10));
  const auto band = static_cast<int>(state()["places"]["zone 1"][2].get<double>());
  point_at("zone 1");
  drag(1, band, 0);
  EXPECT_EQ(zoned(), std::pair(11, 20));
  point_at("zone 1", 0.99);
  drag(1, -band / 2, 0);
  EXPECT_EQ(zoned(), std::pair(11, 15));
  state("undo");
  EXPECT_EQ(zoned(), std::pair(11, 20));
}

TEST_F(YardWindow, TheFormGivesTheRulesOfASpecification) {
  launch_small();
  click_through({"Edit rules…", "seams-on-datum", "seam-apart unit", "seam-apart unit mm"});
  fill_in("tape-diameter", "323.9");
  fill_in("seam-apart", "50");
  fill_in("pipe-length", "12");
  click_through({"Add a zone", "zones 1 unit", "zones 1 unit metres"});
  fill_in("zones 1 from", "100");
  fill_in("zones 1 to", "200");
  click("Pin a pipe");
  type_and_enter("17");
  fill_in("pins 1 place", "5");
  click_through({"Sort and close", "…##Rules", "Save as a specification…", "Save"});
  await("/message", "Saved " + (folder / "lot rules.toml").string());
  const std::string spec = read_file(folder / "lot rules.toml");
  for (const char* part : {"seam-apart = \"50mm\"", "\"100m-200m:0.5\"", "\"P0017@5\""})
    EXPECT_THAT(spec, HasSubstr(part));
  const Json own = state()["plan"], theirs = json("pipefit plan lot.csv --spec 'lot rules.toml'");
  for (std::size_t at = 0; at < theirs["welds"].size(); ++at)
    for (const char* key : {"loose_pipe", "loose_end", "tape_mm", "zone"})
      EXPECT_EQ(own["welds"][at].at(key), theirs["welds"][at].at(key));
  EXPECT_THAT(labels(), HasSubstr("Seams apart by 50 mm"));
}

TEST_F(YardWindow, ATrialIsJudgedAsItsWeldInThePlan) {
  launch_small();
  const auto verdict = [&](const std::string& lines) {
    const Json weld = state(lines)["weld"];
    EXPECT_EQ(weld["weld"], Json());
    return std::pair(weld["limit_mm"].get<float>(), weld["passes"].get<bool>());
  };
  EXPECT_EQ(verdict("set limit 5\nzones 3-3:0.01\nsort\nselect 3\ntrial"), std::pair(0.01F, false));
  EXPECT_EQ(verdict("zones\ntrial"), std::pair(5.0F, true));

  const Json weld = state()["weld"];
  const auto pipe = weld["loose_pipe"].get<std::string>(), end = weld["loose_end"].get<std::string>();
  EXPECT_EQ(verdict(fmt::format("cut-back {0}:{1}:9\npair {0} {1} {2} N", pipe, end,
                                state()["plan"]["welds"][20]["loose_pipe"].get<std::string>())),
            std::pair(5.0F, false));
}

TEST_F(YardWindow, ATrialOfAChangedWeldIsSeenFromAfar) {
  launch_small();
  const Json now = state("set limit 5\nsort\nissue A\nselect 3\nturn 7\ntrial\nzoom 0.05");
  EXPECT_EQ(now["plan"]["welds"][2]["changed"], true);
  EXPECT_EQ(now["weld"]["passes"], true);
}

TEST_F(YardWindow, SeamsCannotBeTurnedTogetherAndTheHeatmapIsJudged) {
  launch_small();
  const Json plain = state("select 5");
  const Json ruled = state("set seams-on-datum on\nset seam-apart 30\nset mark-error 4\nsort\nselect 5");
  EXPECT_EQ(ruled["heatmap_rows"], plain["heatmap_rows"]);
  EXPECT_GT(ruled["plan"]["welds"][4]["judged_mm"], ruled["plan"]["welds"][4]["hilo_mm"]);
  click("curve", 0.02);  // At a mark of 0 the datums meet, and so do the seams.
  EXPECT_EQ(state()["weld"], ruled["weld"]);
  EXPECT_EQ(state("undo\nselect 5")["plan"], plain["plan"]);
  EXPECT_EQ(state()["heatmap_rows"], plain["heatmap_rows"]);
}

}  // namespace
}  // namespace pipefit::testing
