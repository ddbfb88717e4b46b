// The window on other desktops than a bare X server with an English keyboard.

#include "ui/viewer_test.hpp"

namespace pipefit::testing {
namespace {

class Desktops : public ViewerTest {
 protected:
  /// Returns once the manager has marked the display.
  void start_window_manager() {
    manager.emplace(folder, "exec openbox --sm-disable --startup 'echo ready'");
    std::string line;
    do line = manager->read_until('\n');
    while (!line.empty() && line != "ready\n");
    ASSERT_FALSE(line.empty()) << manager->errors();
  }

  void TearDown() override {
    ViewerTest::TearDown();
    succeed("setxkbmap us");
    if (!manager) return;
    manager->signal(SIGTERM);
    manager->finish();
  }

  std::optional<Process> manager;
};

TEST_F(Desktops, KeysWorkOnRussianAndFrenchKeyboards) {
  // X key codes: 11 is the key for 2, 43 for H; 52 is the Z of a Russian keyboard, and 25 of a French one.
  for (const auto& [layout, z] : {std::pair{"ru", 52}, {"fr", 25}}) {
    succeed(fmt::format("setxkbmap {}", layout));
    launch_small();
    const Json before = state("layout string")["plan"];
    EXPECT_NE(state("turn 1")["plan"], before);
    xdotool(fmt::format("keydown 37 key {} key 11 keyup 37 key 43", z));
    const Json after = await([](const Json& now) { return now["view"]["chrome"] == false; });
    EXPECT_EQ(after["plan"], before) << layout;
    EXPECT_EQ(after["view"]["layout"], "weld") << layout;
    viewer->send("quit");
    viewer->finish();
    viewer.reset();
  }
}

TEST_F(Desktops, ASizeThatTheManagerRefusesIsToldAndAManagerThatHasEndedIsForgotten) {
  succeed("pipefit generate --pipes 4 -o lot.csv");
  start_window_manager();
  const Finished shrunk = run("pipefit view lot.csv --size 2000x1200 --screenshot a.png");
  const Image image(folder / "a.png");
  EXPECT_LT(image.width, 2000);
  EXPECT_THAT(shrunk.err, HasSubstr(fmt::format("{}x{}, not 2000x1200", image.width, image.height)));

  manager->signal(SIGKILL);
  manager->finish();
  manager.reset();
  const Finished alone = run("pipefit view lot.csv --size 640x480 --screenshot a.png");
  EXPECT_EQ(alone.code, 0);
  EXPECT_EQ(alone.err, "");
}

TEST_F(Desktops, FullScreenStaysWhenTheFocusMoves) {
  start_window_manager();
  launch_small();
  state("full-screen on");
  Process notes(folder, "exec pipefit view --size 300x200 --script -");
  notes.send("generate ellipse 2 8\njob Notes\nstate");
  notes.read_until('\n');
  xdotool("search --sync --name Notes windowactivate --sync");
  EXPECT_THAT(succeed("xdotool search --onlyvisible --name 'lot.* - pipefit' getwindowgeometry"),
              HasSubstr("1280x800"));
  notes.send("quit");
  notes.finish();
}

TEST_F(Desktops, TheWindowOpensOnAServerThatResetsWhenItHasNoClient) {
  succeed("pipefit generate --pipes 4 -o lot.csv");
  succeed(
      "xvfb-run --auto-servernum --server-num=500 pipefit view lot.csv --size 320x240 --screenshot a.png");
}

TEST_F(Desktops, ADeviceIsCheckedAgainstOpenGlAndOneWithoutImagesIsRefused) {
  EXPECT_THAT(succeed("pipefit devices --check"),
              ::testing::ContainsRegex("sharing +passed +(copy|shared) path"));
  expect_refusal(with_fault("blind") + "pipefit view --screenshot a.png", 3, {"cannot write images"});
}

/// Weston draws into the X server, because its headless back end has no pointer, without which GLFW 3.3
/// crashes.
TEST_F(Desktops, UnderWaylandAtScaleTwoTheWindowFitsTheScreen) {
  const char* glfw = std::getenv("PIPEFIT_WAYLAND_GLFW");
  if (glfw == nullptr) GTEST_SKIP() << "scripts/test-drivers runs this";
  const std::string runtime = "env XDG_RUNTIME_DIR=\"$PWD\" ";
  manager.emplace(folder, "exec " + runtime +
                              "weston --backend=x11-backend.so --use-pixman --no-config --socket=wayland "
                              "--width=800 --height=500 --scale=2 --log=weston.log");
  succeed("for _ in $(seq 200); do test -S wayland && exit; sleep 0.1; done; exit 1");
  succeed("pipefit generate --pipes 40 -o lot.csv");
  folder.write("script", "state\n");
  const Json shown =
      Json::parse(succeed(fmt::format("{}env -u DISPLAY WAYLAND_DISPLAY=wayland LD_LIBRARY_PATH='{}' pipefit "
                                      "view lot.csv --script script --screenshot a.png",
                                      runtime, glfw)));
  EXPECT_EQ(shown["gl_errors"], 0);
  EXPECT_FALSE(shown["plan"].is_null());
  const Image image(folder / "a.png");
  EXPECT_EQ(std::pair(image.width, image.height), std::pair(1600, 1000));
}

}  // namespace
}  // namespace pipefit::testing
