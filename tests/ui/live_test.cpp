// The Live layout, the race and the tour, as a presenter uses them.

#include "core/generate.hpp"
#include "support/reshaped_lot.hpp"
#include "ui/viewer_test.hpp"

namespace pipefit::testing {
namespace {

using Presenting = ViewerTest;

std::string labels_of(const Json& state) {
  std::string text;
  for (const Json& label : state["labels"]) text += label["text"].get<std::string>() + '\n';
  return text;
}

/// The share of a place's pixels that are bluer than they are red, and the share that differ from another's.
std::pair<double, double> look_at(const Image& image, const Image& other, const Json& place) {
  const int left = place[0], top = place[1], width = place[2], height = place[3];
  int blue = 0, changed = 0;
  for (int y = top; y < top + height; ++y)
    for (int x = left; x < left + width; ++x) {
      blue += image.at(x, y, 2) > image.at(x, y, 0) + 30 ? 1 : 0;
      changed += std::abs(image.at(x, y, 1) - other.at(x, y, 1)) > 30 ? 1 : 0;
    }
  return {1.0 * blue / width / height, 1.0 * changed / width / height};
}

TEST_F(Presenting, ADragReshapesTheMapAndTheEndsAndLeavesTheJob) {
  launch_small();
  const Json before = state("heatmap-marks off\nlayout matrix");
  xdotool("key ctrl+5");
  const Json opened = state("wait");
  EXPECT_EQ(opened["live"]["passing_pairs"], before["passing_pairs"]);
  EXPECT_EQ(opened["live"]["worst_mm"], before["plan"]["worst_mm"]);
  const Image first = screenshot();

  point_at("live ovality", 0.4);
  drag(1, -200, 0);
  click("engine gpu");
  const Json live = state("wait")["live"];
  EXPECT_EQ(live["ovality"], 0);
  EXPECT_EQ(live["meter"]["gpu"]["host_bytes"], 0);
  const auto [fewest, most] =
      passing_range(wished_matrix(generate_lot({.pipes = 40}), {.ovality = 0}, 40), 0.5);
  EXPECT_GE(live["passing_pairs"], fewest);
  EXPECT_LE(live["passing_pairs"], most);
  const Image second = screenshot();
  EXPECT_NEAR(look_at(second, first, opened["places"]["heatmap"]).first, 2.0 * fewest / (80 * 80), 0.01);
  EXPECT_GT(look_at(second, first, opened["places"]["viewport"]).second, 0.01);

  point_at("heatmap limit", 0.4);
  drag(1, 40, 0);
  EXPECT_GT(state("wait")["live"]["passing_pairs"], most);
  xdotool("key Up key b key s key ctrl+z");
  click("Reset");
  const Json after = state("wait");
  EXPECT_EQ(after["live"]["passing_pairs"], before["passing_pairs"]);
  EXPECT_EQ(after["plan"], before["plan"]);
  EXPECT_FALSE(after["unsaved"]);
  EXPECT_TRUE(state("layout weld")["live"].is_null());
}

TEST_F(Presenting, ASlowEngineShowsNoOldFigureAsCurrent) {
  launch();
  const Json opened = state("layout live");
  EXPECT_EQ(opened["live"]["pipes"] < 400, opened["live"]["gpu"] == false);
  EXPECT_THAT(labels_of(opened), ::testing::Not(HasSubstr("earlier")));
  const int frames = state("async on\nlive engine scalar\nlive pipes all\nlive ovality 2")["frames"];
  // Labels are those of the last frame, which must have been drawn for the new values.
  const Json behind = await([&](const Json& now) {
    return now["frames"] > frames && labels_of(now).find("Catching up") != std::string::npos;
  });
  for (const char* key : {"passing_pairs", "worst_mm", "failing"})
    EXPECT_TRUE(behind["live"][key].is_null()) << key;
  for (const char* figure : {"within 0.5 mm", "proved", "fail"})
    EXPECT_THAT(labels_of(behind), ::testing::ContainsRegex(fmt::format("{}s?, for earlier values", figure)));
  xdotool("mousemove 700 10 key Escape");
  EXPECT_THAT(labels_of(state("async off\nwait")), HasSubstr("Stopped"));
  EXPECT_THAT(labels_of(state("live engine cores")), ::testing::Not(HasSubstr("earlier")));
}

TEST_F(Presenting, PlaySweepAndASampleWorkFromTheirButtonsOnScans) {
  launch(source_path("assets/sample/scans.csv"));
  const Json before = state("layout live");
  EXPECT_EQ(before["live"]["worst_mm"], before["plan"]["worst_mm"]);
  EXPECT_THAT(state("try live ovality 4")["message"].get<std::string>(), HasSubstr("ovality"));
  EXPECT_EQ(state("dismiss\nlive-play on\nplay 1.5\nlive-play off")["live"]["ovality"], 3);
  click("sweep");
  click("sweep mark-error");
  await("/live/sweep/done", 11);
  const Json at_ten = state("save-sweep sweep.csv\nlive mark-error 10")["live"];
  const std::string table = read_file(folder / "sweep.csv");
  EXPECT_THAT(table,
              HasSubstr("ovality,scatter,filter_upr,mark_error_deg,pipes,limit_mm,worst_mm,failing_welds,"));
  EXPECT_THAT(table, HasSubstr(fmt::format("\n3,1,,10,{},0.5,{},{},", at_ten["pipes"].get<int>(),
                                           at_ten["worst_mm"].get<float>(), at_ten["failing"].get<int>())));
  click("A lot to suit");
  const Json sample = state("wait");
  EXPECT_TRUE(sample["live"]["sample"]);
  EXPECT_GT(sample["live"]["passing_pairs"], 0);
  EXPECT_EQ(sample["plan"], before["plan"]);
}

TEST_F(Presenting, LiveKeepsItsOwnPicturesAndCountsApartFromTheJobs) {
  launch_small();
  EXPECT_GT(state("layout matrix")["passing_pairs"], 0);
  EXPECT_TRUE(state("layout live\nset mark-error 20\nsort")["passing_pairs"].is_null());
  EXPECT_EQ(state("live-lot 12")["live"]["mark_error"], 20);
  state(
      "live mark-error 0\nlive ovality 0\nlive scatter 0\nsave-heatmap round.png\nlive ovality "
      "3\nsave-heatmap oval.png");
  const Image round(folder / "round.png"), oval(folder / "oval.png");
  const Json map{100, 100, 800, 800};
  EXPECT_GT(look_at(round, oval, map).first, 2 * look_at(oval, round, map).first + 0.1);
  EXPECT_EQ(state("generate welded 2 16 7\nsweep pipes")["live"]["sweep"]["done"], 1);
}

TEST_F(Presenting, TheTourTurnsNoWeldOfThePlanAndGivesTheSlidersBack) {
  launch_small();
  const Json before = state("live ovality 2\nlive pipes 9\nsweep scatter");
  const auto tour_to = [&](int scene) {
    state("tour\nplay 0.1");
    for (int at = 1; at < scene; ++at) state("tour next\nplay 0.1");
  };
  tour_to(6);
  EXPECT_EQ(state("select 3\nplay 2\ntour off")["plan"], before["plan"]);
  tour_to(8);
  const Json held = state("play 0.5\ntour pause")["live"];
  EXPECT_EQ(held["pipes"], 40);
  EXPECT_GT(held["worst_mm"], 0);
  const Json after = state("tour off")["live"];
  for (const char* key : {"ovality", "pipes", "sweep", "worst_mm"})
    EXPECT_EQ(after[key], before["live"][key]) << key;
  tour_to(6);
  EXPECT_TRUE(state("generate seamless 20\nplay 1")["view"]["tour"].is_null());
}

TEST_F(Presenting, TheFastestLaneWinsAndATimeAppearsOnlyWhenItsLaneFinishes) {
  launch_small();
  const Json raced = state("show-race");
  const Json& laps = raced["race"];
  const auto winner =
      std::min_element(laps.begin(), laps.end(),
                       [](const Json& a, const Json& b) { return a["compute_ms"] < b["compute_ms"]; }) -
      laps.begin();
  EXPECT_THAT(labels_of(raced), HasSubstr("Published for other hardware"));
  const Json lanes = state("replay\nplay 1")["labels"];
  ASSERT_EQ(lanes.size(), 4);
  for (const Json& lane : lanes) EXPECT_THAT(lane["text"].get<std::string>(), ::testing::EndsWith(": …"));
  const std::string home = state("replay\nplay 2.6")["labels"][winner]["text"];
  EXPECT_THAT(home, ::testing::EndsWith(" ms"));
  EXPECT_THAT(labels_of(raced), HasSubstr(home.substr(0, home.find(':')) + " wins"));
}

TEST_F(Presenting, TheTimesWithAndWithoutOpenclStaySideBySide) {
  launch();
  state("generate seamless 40");
  click("Without");
  await("/matrix/engine", "cpu");
  click("With OpenCL");
  await("/matrix/engine", "opencl");
  const Json timed = state("wait");
  const double with = timed["with_opencl"]["compute_ms"], without = timed["without_opencl"]["compute_ms"];
  EXPECT_THAT(labels_of(timed), HasSubstr(with < without ? "× as fast" : "× as slow"));
  EXPECT_TRUE(state("set mark-error 3\nsort")["without_opencl"].is_null());
}

TEST_F(Presenting, TheTourPausesStepsBothWaysAndTellsTheFiguresOnTheScreen) {
  launch_small();
  const Json plan = state("set limit 0.6\nselect 3\nturn 50\nselect 9\nturn 50")["plan"];
  ASSERT_GT(plan["failing"], 0);
  state("tour\ntour pause");
  const auto step = [&](const std::string& key, int scene) {
    xdotool("key " + key);
    return await("/view/tour/scene", scene)["view"];
  };
  for (int scene = 2; scene < 5; ++scene) step("Next", scene);
  EXPECT_THAT(
      step("Next", 5)["caption"].get<std::string>(),
      HasSubstr(fmt::format("In this job's plan, {} of 39 welds pass.", 39 - plan["failing"].get<int>())));
  EXPECT_EQ(state("play 20")["view"]["tour"]["scene"], 5);
  EXPECT_EQ(step("Prior", 4)["order"], "delivery");
  EXPECT_EQ(step("Prior", 3)["order"], "unrotated");
  for (int scene = 4; scene < 8; ++scene) step("Next", scene);
  const Json live = step("Next", 8);
  EXPECT_EQ(live["layout"], "live");
  EXPECT_THAT(live["caption"].get<std::string>(), HasSubstr("3,120 pairs"));
  await([](const Json& now) { return labels_of(now).find("3,120 pairs") != std::string::npos; });
  EXPECT_EQ(step("Prior", 7)["layout"], "matrix");
  xdotool("key p");
  EXPECT_FALSE(state()["view"]["tour"]["paused"]);
  EXPECT_EQ(state("tour off")["plan"], plan);
}

}  // namespace
}  // namespace pipefit::testing
