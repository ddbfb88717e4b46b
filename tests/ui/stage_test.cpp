// The four layouts, and finding one's way about them.

#include "ui/viewer_test.hpp"

namespace pipefit::testing {
namespace {

using Stages = ViewerTest;

TEST_F(Stages, AnOrderIsPreviewedWithoutTouchingThePlan) {
  launch_small();
  const Json before = state();
  click("String");
  click("order unrotated");
  const Json previewed = state("next-failing\ntry turn 1");
  EXPECT_EQ(previewed["view"]["order"], "unrotated");
  EXPECT_TRUE(previewed["view"]["folded"]);
  EXPECT_EQ(previewed["weld"]["rotation_deg"], 0);
  EXPECT_GT(previewed["weld"]["hilo_mm"], 0.5);
  EXPECT_EQ(previewed["plan"], before["plan"]);
  click("order best");
  EXPECT_EQ(state("select worst")["weld"], before["weld"]);
}

TEST_F(Stages, TheLimitIsDraggedOnTheHeatmapAndMorePairsPass) {
  launch_small();
  xdotool("key ctrl+3");
  const Json before = state("wait");
  EXPECT_GT(before["passing_pairs"], 0);
  point_at("heatmap limit", 0.5);
  drag(1, 40, 0);
  const Json after = state("wait");
  EXPECT_GT(after["plan"]["limit_mm"], 0.6);
  EXPECT_GT(after["passing_pairs"], before["passing_pairs"]);
  EXPECT_EQ(state("set limit 99")["passing_pairs"], 80 * 78 / 2);
}

TEST_F(Stages, ARaceOnASampleOrOneThatIsStoppedLeavesTheJobAndItsHeatmap) {
  launch_small();
  const Json before = state();
  const Json raced = state("show-race 12 24");
  ASSERT_EQ(raced["race"].size(), 4);
  for (const Json& lap : raced["race"]) EXPECT_TRUE(lap["verified"]);
  EXPECT_EQ(raced["plan"], before["plan"]);
  EXPECT_EQ(state("async on\nshow-race 2000\ncancel\nasync off\nwait")["heatmap_rows"],
            before["heatmap_rows"]);
  EXPECT_TRUE(state()["places"].contains("Run again") || state()["places"].contains("Start the race"));
}

TEST_F(Stages, TheTourTellsTheLotsOwnFiguresAndChangesNothing) {
  launch_small();
  const Json before = state();
  const Json orders = json("pipefit plan lot.csv --as-measured")["comparison"];
  const Json delivered = state("tour\ntour next\nplay 0.1\ntour next\nplay 0.1");
  EXPECT_THAT(delivered["view"]["caption"].get<std::string>(),
              HasSubstr(fmt::format("{} of 39 welds pass", orders["unrotated"]["passing"].get<int>())));
  EXPECT_FALSE(delivered["view"]["chrome"]);
  state("play 20");
  xdotool("key Escape");
  const Json after = state();
  EXPECT_EQ(after["view"]["caption"], "");
  EXPECT_TRUE(after["view"]["chrome"]);
  EXPECT_EQ(after["plan"], before["plan"]);
  EXPECT_FALSE(after["unsaved"]);
}

TEST_F(Stages, PipesAndWeldsAreFoundAndHaveMenus) {
  launch_small();
  xdotool("key ctrl+f");
  type_and_enter("p0017");
  const Json found = await("/view/dialog", "none")["weld"];
  EXPECT_TRUE(found["fixed_pipe"] == "P0017" || found["loose_pipe"] == "P0017");
  point_at("strip", 0.01);
  xdotool("mousedown 3");
  xdotool("mouseup 3");
  click("Only this one is made");
  await("/plan/welded", 1);
  click("Edit");
  EXPECT_TRUE(state()["places"].contains("Undo the record of made welds"));
  xdotool("key Escape");
  EXPECT_FALSE(state()["places"].contains("Undo the record of made welds"));
}

TEST_F(Stages, ALiftIsSavedWithTheProject) {
  launch_small();
  const Json lift = state("lift-set wall 20\nraise 1.5\nmode lift\nsave job.pipefit")["lift"];
  EXPECT_EQ(json("pipefit lift job.pipefit")["supports"], lift["supports"]);
  EXPECT_TRUE(state("lift-undo")["unsaved"]);
  EXPECT_EQ(state("open job.pipefit")["lift"]["supports"], lift["supports"]);
}

TEST_F(Stages, TheWindowComesBackAsItWasLeftButNotUnderAScript) {
  succeed("pipefit generate --pipes 4 --points 37 -o lot.csv");
  const auto open_and_quit = [&](const std::string& options) {
    return succeed("timeout 200 pipefit view lot.csv " + options + R"( & window=$!
        timeout 100 xdotool search --sync --name 'lot.* - pipefit' getwindowgeometry
        xdotool mousemove 700 10
        while kill -0 $window; do xdotool key ctrl+q; sleep 0.5; done
        wait $window)");
  };
  open_and_quit("--size 900x600");
  EXPECT_THAT(open_and_quit(""), HasSubstr("900x600"));
  EXPECT_THAT(read_file(folder / "config/pipefit/window.json"), HasSubstr("lot.csv"));
  succeed("pipefit view lot.csv --screenshot shot.png");
  EXPECT_NE(Image(folder / "shot.png").width, 900);
  folder.write("config/pipefit/window.json", "{\"width\": ");
  EXPECT_THAT(open_and_quit(""), ::testing::Not(HasSubstr("900x600")));
}

TEST_F(Stages, ATallyInAFolderIsOffered) {
  succeed(
      "mkdir lot; pipefit generate --pipes 4 --points 37 -o lot/scans.csv; printf "
      "'pipe,length\\nP0001,10.2\\n' > lot/tally.csv");
  launch("lot");
  click("Read it as the tally");
  await("/plan/stalks/0/length_m", 46.8);
}

}  // namespace
}  // namespace pipefit::testing
