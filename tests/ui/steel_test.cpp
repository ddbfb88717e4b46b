// The 3-D view in the window: its labels, its motion, and the pictures and films that are taken of it.

#include "ui/viewer_test.hpp"

namespace pipefit::testing {
namespace {

/// The length of each frame of an animated WebP, in ms.
std::vector<int> frame_lengths(const std::string& bytes) {
  const auto number = [&](std::size_t at, int length) {
    int value = 0;
    for (int byte = 0; byte < length; ++byte)
      value |= static_cast<unsigned char>(bytes.at(at + byte)) << 8 * byte;
    return value;
  };
  std::vector<int> lengths;
  for (std::size_t at = 12; at < bytes.size(); at += 8 + (number(at + 4, 4) + 1) / 2 * 2)
    if (bytes.substr(at, 4) == "ANMF") lengths.push_back(number(at + 20, 3));
  return lengths;
}

bool overlap(const Json& a, const Json& b) {
  const auto meet = [&](int axis) {
    return a[axis].get<double>() < b[axis].get<double>() + b[axis + 2].get<double>() &&
           b[axis].get<double>() < a[axis].get<double>() + a[axis + 2].get<double>();
  };
  return meet(0) && meet(1);
}

/// The place of the label that starts so, or null.
Json label_of(const Json& state, const std::string& start) {
  for (const Json& label : state["labels"])
    if (label["text"].get<std::string>().starts_with(start)) return label["place"];
  return {};
}

using SteelWindow = ViewerTest;

TEST_F(SteelWindow, NoLabelOverlapsAnotherOrAControl) {
  succeed("pipefit generate --pipes 90 --points 72 --outside -o lot.csv");
  launch("lot.csv --limit 0.4 --keep 80 --stalks 3 --pipe-length 12");
  std::size_t most = 0;
  for (const char* scene :
       {"joint apart", "joint cut", "joint closed\nzoom 0.3", "look end", "layout string", "look top\nzoom 3",
        "preview-order delivery\nframe-all", "preview-order none\nraise 2\nmode lift"})
    for (const char* turn : {"", "orbit 55 -9", "resize 900 600", "orbit 130 20\nresize 1280 720"}) {
      const Json now = state(std::string(*turn == 0 ? scene : turn) + "\nwait");
      const Json& labels = now["labels"];
      most = std::max(most, labels.size());
      for (std::size_t at = 0; at < labels.size(); ++at) {
        for (std::size_t other = 0; other < at; ++other)
          EXPECT_FALSE(overlap(labels[at]["place"], labels[other]["place"]))
              << labels[at] << labels[other] << scene;
        for (const auto& [name, place] : now["places"].items())
          EXPECT_TRUE(name == "viewport" || name == "handle" || !overlap(labels[at]["place"], place))
              << labels[at] << name << scene;
      }
    }
  EXPECT_GT(most, 10);
}

TEST_F(SteelWindow, LabelsSitOnWhatTheyNameAndGrowWithTheWindow) {
  launch_small();
  const auto under = [&](const Json& now, const Json& label, double down) {
    const Json& view = now["places"]["viewport"];
    const auto share = [&](int axis, double offset) {
      return 2 * (label[axis].get<double>() + offset - view[axis].get<double>()) /
                 view[axis + 2].get<double>() -
             1;
    };
    viewer->send(fmt::format("pick {} {}", share(0, label[2].get<double>() / 2), -share(1, down)));
    return Json::parse(viewer->read_until('\n'));
  };
  const Json near = state("select 20\njoint closed\nzoom 0.5");
  for (const char* key : {"fixed_pipe", "loose_pipe"}) {
    const Json label = label_of(near, near["weld"][key]);
    EXPECT_EQ(under(near, label, label[3].get<double>() / 2)["pipe"], near["weld"][key]);
  }
  const Json above = state("layout string\nlook top\nzoom 0.6");
  const Json pin = label_of(above, "Weld 20:");
  EXPECT_EQ(under(above, pin, pin[3].get<double>() + 12)["weld"], 20);
  EXPECT_GT(label_of(state("resize 1280 1200\nzoom 0.6\nwait"), "Weld 20:")[2], 1.3 * pin[2].get<double>());
}

TEST_F(SteelWindow, APipeBehindAnotherRowHasNoLabel) {
  launch_small();
  const Json above = state("layout string\nselect 13\nframe\nlook top");
  EXPECT_FALSE(label_of(above, above["weld"]["fixed_pipe"]).is_null());
  EXPECT_TRUE(label_of(state("look side"), above["weld"]["fixed_pipe"]).is_null());
}

TEST_F(SteelWindow, MovingTheCameraLaysNothingOut) {
  launch_small();
  for (const char* layout : {"layout weld", "layout string"}) {
    const Json before = state(layout);
    const Json after =
        state("orbit 40 10\nzoom 0.05\npan 9 0\nturntable on\nplay 1\nturntable off\northographic");
    EXPECT_NE(after["view"]["camera"], before["view"]["camera"]);
    EXPECT_EQ(after["layouts"], before["layouts"]);
  }
  const Json still = state();
  EXPECT_GT(state("turn 1")["layouts"], still["layouts"]);
}

TEST_F(SteelWindow, ALongStringsPlanTakesTheTurnThatTheHandLeft) {
  succeed("pipefit generate --pipes 1100 --points 36 -o lot.csv");
  launch("lot.csv --as-measured");
  const Json before = state("select 7");
  point_at("curve", 0.1);
  xdotool("mousedown 1");
  // The moves come at once, so that the plan takes only the first until the save.
  xdotool("mousemove_relative 30 0 sleep 0.07 mousemove_relative 40 0 sleep 0.07 mousemove_relative 50 0");
  const Json held = state("save job.pipefit");
  xdotool("mouseup 1");
  EXPECT_NE(held["weld"]["mark_deg"], before["weld"]["mark_deg"]);
  EXPECT_EQ(held["plan"]["welds"][6]["mark_deg"], held["weld"]["mark_deg"]);
  EXPECT_EQ(json("pipefit plan job.pipefit")["welds"][6]["mark_deg"], held["weld"]["mark_deg"]);
  EXPECT_EQ(state("undo")["plan"], before["plan"]);
}

TEST_F(SteelWindow, ANewOrderFliesToItsPlacesUntilAKeyIsPressed) {
  launch_small();
  state("set method delivery\nlayout string\nsort\nset method best");
  const auto is_flying = [](const Json& now) { return label_of(now, "start").is_null(); };
  // Labels wait for the pipes, and a script's own lines would end the flight.
  const auto flies_after = [&](const std::string& line) {
    viewer->send("async on\n" + line);
    await(is_flying);
  };
  EXPECT_FALSE(is_flying(state()));
  flies_after("sort");
  await([&](const Json& now) { return !is_flying(now); });

  flies_after("preview-order unrotated");
  succeed("xdotool key Shift_L");
  const int laid_out = await([&](const Json& now) { return !is_flying(now); })["layouts"];
  EXPECT_EQ(state("play 0.5")["layouts"], laid_out);
}

TEST_F(SteelWindow, TheViewIsSavedAloneAtAnySize) {
  launch_small();
  const Json before = state("layout string");
  const Json after = state("save-view wide.png 2001 503\nsave-view clear.png 300 400 transparent");
  EXPECT_EQ(after["view"]["camera"], before["view"]["camera"]);
  EXPECT_EQ(after["labels"], before["labels"]);
  const Image wide(folder / "wide.png");
  EXPECT_EQ(std::pair(wide.width, wide.height), std::pair(2001, 503));
  int legend_red = 0;
  for (int y = 450; y < 503; ++y)
    for (int x = 1900; x < 2001; ++x) legend_red += wide.at(x, y, 0) > 200 && wide.at(x, y, 1) < 80 ? 1 : 0;
  EXPECT_GT(legend_red, 40);

  int width = 0, height = 0;
  const std::unique_ptr<stbi_uc, void (*)(void*)> clear(
      stbi_load((folder / "clear.png").c_str(), &width, &height, nullptr, 4), stbi_image_free);
  std::array<int, 256> alphas{};
  for (int at = 0; at < width * height; ++at) ++alphas.at(clear.get()[4 * at + 3]);
  EXPECT_GT(alphas.front(), width * height / 2);
  EXPECT_GT(alphas.back(), width * height / 50);

  for (const auto& [line, advice] : {std::pair{"save-view no.png 8193 100", "8192"},
                                     {"save-view no.png 99 99 clear", "'transparent'"},
                                     {"save-view no.jpg 99 99", ".png"},
                                     {"film no.gif 1", ".webp"},
                                     {"film no.webp 0", "0.05"}})
    EXPECT_THAT(state(std::string("try ") + line)["message"].get<std::string>(), HasSubstr(advice));
  EXPECT_FALSE(std::filesystem::exists(folder / "no.png"));
}

TEST_F(SteelWindow, AFilmHasTwentyFramesForEachSecondThatPlays) {
  launch_small();
  viewer->send("resize 320 240\nchrome off\nstate\nturntable on\nfilm turn.webp 0.55\nturntable off");
  const double yaw = Json::parse(viewer->read_until('\n'))["view"]["camera"]["yaw_deg"];
  EXPECT_NEAR(state()["view"]["camera"]["yaw_deg"].get<double>() - yaw, 12 * 0.5, 1e-6);
  EXPECT_EQ(frame_lengths(read_file(folder / "turn.webp")), std::vector(11, 50));
}

TEST_F(SteelWindow, TheFileMenuSavesAViewAndStartsAFilmThatEscapeGivesUp) {
  launch_small();
  click("File");
  click("3-D view (PNG)…");
  click("background");
  click("background Transparent");
  click("Save");
  state("wait");
  EXPECT_EQ(Image(folder / "lot view.png").width, 1920);

  click("File");
  click("Film (WebP)…");
  click("length");
  click("length 60 seconds");
  point_at("Save");
  succeed("xdotool mousedown 1 sleep 0.5 mouseup 1 search --sync --name Filming");
  succeed("xdotool key Escape");
  EXPECT_THAT(await("/view/dialog", "none")["message"].get<std::string>(), HasSubstr("given up"));
  EXPECT_FALSE(std::filesystem::exists(folder / "lot film.webp"));
}

}  // namespace
}  // namespace pipefit::testing
