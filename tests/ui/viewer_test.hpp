#pragma once

#include <fmt/format.h>
#include <stb_image.h>

#include <memory>
#include <optional>
#include <thread>

#include "support/program_test.hpp"

namespace pipefit::testing {

struct Image {
  int width = 0;
  int height = 0;
  std::vector<unsigned char> rgb;

  explicit Image(const std::filesystem::path& path) {
    const std::unique_ptr<stbi_uc, void (*)(void*)> bytes(
        stbi_load(path.c_str(), &width, &height, nullptr, 3), stbi_image_free);
    if (!bytes) throw std::runtime_error("cannot read " + path.string());
    rgb.assign(bytes.get(), bytes.get() + std::ptrdiff_t{3} * width * height);
  }

  int at(int x, int y, int channel) const { return rgb[3 * (y * width + x) + channel]; }
};

/// The real window, taking script from a pipe and the mouse and keys from xdotool.
class ViewerTest : public ProgramTest {
 protected:
  void TearDown() override {
    if (!viewer) return;
    EXPECT_EQ(state()["gl_errors"], 0);
    viewer->send("quit");
    const Finished finished = viewer->finish();
    EXPECT_EQ(finished.code, 0) << finished.err;
  }

  void launch(const std::string& arguments = "", const std::string& prefix = "") {
    viewer.emplace(folder, "exec " + prefix + "pipefit view --size 1280x720 --script - " + arguments);
    state();
  }

  /// Launches on a small lot, with the mouse in the window so that it gets the keys.
  void launch_small() {
    succeed("pipefit generate --pipes 40 --points 200 -o lot.csv");
    launch("lot.csv --as-measured");
    xdotool("mousemove 700 10");
  }

  /// Runs lines of script, and gives the state after them.
  Json state(const std::string& lines = "") {
    viewer->send(lines + "\nstate");
    const std::string line = viewer->read_until('\n');
    if (line.empty()) throw std::runtime_error("the viewer ended: " + viewer->errors());
    return Json::parse(line);
  }

  /// The window may not have seen the last input yet, so this asks until the state is as expected.
  template <typename Predicate>
  Json await(const Predicate& holds) {
    for (int tries = 0; tries < 1000; ++tries) {
      if (Json now = state(); holds(now)) return now;
      std::this_thread::sleep_for(std::chrono::milliseconds(20));
    }
    Json last = state();
    for (const char* key : {"plan", "places", "choices"}) last.erase(key);
    throw std::runtime_error("the state never came: " + last.dump());
  }

  Json await(const std::string& pointer, const Json& value) {
    return await([&](const Json& now) { return now.value(Json::json_pointer(pointer), Json()) == value; });
  }

  /// Returns once the window has drawn a frame that saw this input.
  void xdotool(const std::string& actions) {
    succeed("xdotool " + actions);
    state("wait\nwait");
  }

  /// To shares of the width and height of a named control.
  void point_at(const std::string& place, double x = 0.5, double y = 0.5) {
    const Json rect = await([&](const Json& now) { return now["places"].contains(place); })["places"][place];
    xdotool(fmt::format("mousemove {:.0f} {:.0f}", rect[0].get<double>() + x * rect[2].get<double>(),
                        rect[1].get<double>() + y * rect[3].get<double>()));
  }

  void click(const std::string& place, double x = 0.5, double y = 0.5) {
    point_at(place, x, y);
    xdotool("mousedown 1");
    xdotool("mouseup 1");
  }

  void click_through(std::initializer_list<std::string> places) {
    for (const std::string& place : places) click(place);
  }

  void drag(int button, int dx, int dy) {
    xdotool(fmt::format("mousedown {}", button));
    for (int part = 0; part < 2; ++part) xdotool(fmt::format("mousemove_relative -- {} {}", dx / 2, dy / 2));
    xdotool(fmt::format("mouseup {}", button));
  }

  void type_and_enter(const std::string& text) {
    xdotool("type '" + text + "'");
    xdotool("keydown Return");
    xdotool("keyup Return");
  }

  void fill_in(const std::string& place, const std::string& text) {
    click(place);
    type_and_enter(text);
  }

  /// The texts over the 3-D view and in the banners, one to a line.
  std::string labels() {
    std::string all;
    const Json now = state("wait");
    for (const Json& label : now["labels"]) all += label["text"].get<std::string>() + '\n';
    return all;
  }

  Image screenshot() {
    state("screenshot shot.png");
    return Image(folder / "shot.png");
  }

  std::optional<Process> viewer;
};

}  // namespace pipefit::testing
