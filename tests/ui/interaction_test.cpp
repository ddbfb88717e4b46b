#include "ui/viewer_test.hpp"

namespace pipefit::testing {
namespace {

using Mouse = ViewerTest;

/// Pixels of the 3-D view in the red of a weld that is well over the limit, the legend apart.
int red_pixels(const Image& image, const Json& viewport) {
  int count = 0;
  for (int y = viewport[1]; y < viewport[1].get<int>() + viewport[3].get<int>() - 70; ++y)
    for (int x = viewport[0]; x < viewport[0].get<int>() + viewport[2].get<int>(); ++x)
      count += image.at(x, y, 0) > 130 && image.at(x, y, 1) < 60 ? 1 : 0;
  return count;
}

TEST_F(Mouse, OrbitsPansZoomsAndPicks) {
  launch_small();
  const Json start = state("select 20\njoint closed\nlook side")["view"]["camera"];
  point_at("viewport", 0.1, 0.8);
  drag(1, 100, 0);
  EXPECT_NEAR(state()["view"]["camera"]["yaw_deg"], -32, 0.01);
  drag(3, 0, -60);
  EXPECT_LT(state()["view"]["camera"]["target"][1], -0.5);
  xdotool("click 5 click 5");
  EXPECT_GT(state()["view"]["camera"]["distance"], start["distance"]);

  state("look side\nframe\nzoom 0.17");
  click("viewport", 0.78, 0.5);
  EXPECT_EQ(state()["weld"]["weld"], 21);
  xdotool("key Right key Right key Left");
  EXPECT_EQ(state()["weld"]["weld"], 22);
  xdotool("keydown ctrl");
  click("strip", 0.01);
  xdotool("keyup ctrl");
  EXPECT_EQ(state()["view"]["selected"], Json({22, 1}));
  EXPECT_LT(state()["view"]["camera"]["target"][0], 14);  // It goes to a lead weld that was out of sight.
  xdotool("key Home");
  EXPECT_TRUE(state()["view"]["folded"]);
}

TEST_F(Mouse, ScrubsByCurveSliderAndRingAndTheWeldFollows) {
  launch_small();
  const Json best = state("set limit 0.36\nselect 12\nzoom 1.5");
  EXPECT_EQ(red_pixels(screenshot(), best["places"]["viewport"]), 0);
  const double quarter_off = std::fmod(best["weld"]["mark_deg"].get<double>() + 90, 360);
  click("curve", quarter_off / 360);
  const Json turned = state();
  EXPECT_NEAR(turned["weld"]["mark_deg"], quarter_off, 4);
  EXPECT_TRUE(turned["weld"]["by_hand"]);
  EXPECT_EQ(turned["plan"]["welds"][11]["hilo_mm"].get<float>(), turned["weld"]["hilo_mm"].get<float>());
  EXPECT_GT(red_pixels(screenshot(), best["places"]["viewport"]), 300);

  point_at("mark", 0.1);
  drag(1, 80, 0);
  EXPECT_NE(state()["weld"], turned["weld"]);
  xdotool("key ctrl+z");
  EXPECT_EQ(state()["weld"], turned["weld"]);

  state("frame\nlook end");
  point_at("handle");
  const Json before = state();
  const Json& view = before["places"]["viewport"];
  // From the end, a quarter turn counter-clockwise about the middle of the view adds 90° to the mark.
  const double x =
      before["places"]["handle"][0].get<double>() + 6 - view[0].get<double>() - view[2].get<double>() / 2;
  const double y =
      before["places"]["handle"][1].get<double>() + 6 - view[1].get<double>() - view[3].get<double>() / 2;
  drag(1, static_cast<int>(y - x), static_cast<int>(-x - y));
  EXPECT_NEAR(std::remainder(
                  state()["weld"]["mark_deg"].get<double>() - before["weld"]["mark_deg"].get<double>(), 360),
              90, 3);
  click("Best fit");
  EXPECT_EQ(state()["weld"], best["weld"]);
}

TEST_F(Mouse, GeneratesComputesSortsAndExploresTheHeatmap) {
  launch();
  click("Pipes");
  type_and_enter("24");
  click("Generate");
  await("/pipes", 24);
  click("more");
  click("engine");
  click("engine cpu");
  click("Compute");
  const double best = await("/matrix/engine", "cpu")["plan"]["worst_mm"];
  click("method");
  click("method as delivered");
  click("Sort");
  await([&](const Json& now) { return now["plan"]["worst_mm"] > best; });

  state("heatmap-order input");
  click("heatmap", 20.5 / 48, 7.5 / 48);
  const Json trial = state()["weld"];
  EXPECT_EQ(std::tuple(trial["weld"], trial["fixed_pipe"], trial["fixed_end"], trial["loose_pipe"],
                       trial["loose_end"]),
            std::tuple(Json(), Json("P0004"), Json("S"), Json("P0011"), Json("N")));
  xdotool("click 4 click 4");
  EXPECT_NEAR(state()["view"]["heatmap"]["zoom"], 1.96, 0.01);
  click("Race");
  click("Start the race");
  const Json race = await("/race/3/verified", true);
  EXPECT_EQ(race["view"]["layout"], "race");
}

TEST_F(Mouse, MovesTheSplittersAndSortsTheTable) {
  launch_small();
  const auto extent = [&](const char* place, int axis) {
    return state()["places"][place][2 + axis].get<double>();
  };
  for (const auto& [pane, dx, dy] : {std::tuple{"job", 40, 0}, {"weld", -40, 0}, {"details", 0, -40}}) {
    const double before = extent("viewport", dx == 0 ? 1 : 0);
    point_at(pane + std::string(" splitter"));
    drag(1, dx, dy);
    EXPECT_NEAR(extent("viewport", dx == 0 ? 1 : 0), before - 40, 3) << pane;
  }
  const double heatmap = extent("heatmap", 1);
  point_at("matrix splitter");
  drag(1, 0, -40);
  EXPECT_NEAR(extent("heatmap", 1), heatmap - 40, 3);

  const Json worst = state("select worst")["weld"];
  state("select 1\ntab table");
  const double row = 19 / extent("table", 1);
  for (int clicks = 0; clicks < 2; ++clicks) click("table", 0.6, 0.5 * row);  // Hi-lo, and then falling.
  xdotool("mousemove_relative 0 60 click --repeat 9 --delay 1 4");            // Back to the top.
  click("table", 0.5, 1.5 * row);
  EXPECT_EQ(state()["weld"], worst);
}

TEST_F(Mouse, UnsavedWorkIsGuardedUntilItIsSaved) {
  launch_small();
  state("select 5");
  click("Welded up to here");
  await("/unsaved", true);
  click_through({"File", "Simulated lot"});
  EXPECT_EQ(state()["view"]["dialog"], "unsaved");
  click("Cancel");
  EXPECT_EQ(state()["pipes"], 40);
  click_through({"File", "Simulated lot", "Save"});
  await("/view/dialog", "save");
  xdotool("mousemove 700 10");
  type_and_enter("yard");
  await("/pipes", 400);
  EXPECT_THAT(succeed("pipefit plan yard.pipefit"), HasSubstr("5 welds made"));
}

TEST_F(Mouse, PutsAHookOnAStalkAndDragsIt) {
  launch_small();
  click("Lift");
  await("/view/dialog", "wall");
  click("answer");
  xdotool("type 12.7");
  xdotool("key Return");
  const std::size_t skids =
      await([](const Json& now) { return !now["lift"].is_null(); })["lift"]["supports"].size();
  EXPECT_EQ(state()["view"]["camera"], state("frame-all")["view"]["camera"]);
  state("focus 57 0 0\nlook top");
  click("+ Hook");
  click("viewport");
  const Json hook = await([&](const Json& now) {
                      return !now["lift"].is_null() && now["lift"]["supports"].size() > skids;
                    })["lift"]["supports"]
                        .back();
  EXPECT_EQ(hook["kind"], "hook");

  const double at_rest = state(
      "raise 0\nreset-supports\nraise 2\nlook side\nfocus 20 13 0")["lift"]["moving"]["ground_clearance_m"];
  click("Drag");
  point_at("viewport");
  xdotool("mousedown 1");
  xdotool("mousemove_relative 0 200");
  EXPECT_LT(state("play 1")["lift"]["moving"]["ground_clearance_m"], at_rest - 0.05);
  xdotool("mouseup 1");
  EXPECT_NEAR(state("rest")["lift"]["moving"]["ground_clearance_m"], at_rest, 1e-4);
  xdotool("key ctrl+z");
  EXPECT_EQ(state()["lift"]["supports"].size(), skids);
}

}  // namespace
}  // namespace pipefit::testing
