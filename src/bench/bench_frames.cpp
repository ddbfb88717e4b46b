// bench view and bench lift.

#include <cstdlib>
#include <nlohmann/json.hpp>

#include "bench/commands.hpp"
#include "bench/driver.hpp"
#include "bench/lift_bench.hpp"
#include "cli/console.hpp"
#include "opencl/device_list.hpp"
#include "platform/desktop.hpp"

namespace pipefit {
namespace {

/// Orbit, scrub, heatmap zoom, and frames during a matrix and a plan.
Json bench_view(const ViewerOptions& options, const LotRecipe& recipe) {
  Driver driver(options, recipe);
  driver.run("joint", "closed");
  driver.run("select", 1);  // Turning the first weld rolls every pipe.
  const auto orbit = [&](int /*frame*/) { driver.run("orbit", 3, 0); };
  driver.time("orbit", orbit);
  const auto scrub = [&](int frame) { driver.request("scrub", 3 * frame); };
  driver.time("scrub", scrub);
  driver.run("undo");
  const auto zoom = [&](int frame) { driver.run("heatmap-view", std::pow(1.05, frame + 1), 0.4, 0.6); };
  driver.time("heatmap zoom", zoom);
  driver.run("heatmap-view", 1);
  driver.time(
      "orbit during matrix and plan",
      [&](int frame) {
        if (frame == 0) driver.run("compute");
        if (frame == 0) driver.run("sort");
        orbit(frame);
      },
      Driver::Until::work_is_done);
  driver.run("fold", "on");
  driver.time("orbit, all in view", orbit);
  driver.time("scrub, all in view", scrub);
  driver.run("undo");
  driver.run("zoom", 6);
  driver.time("orbit, low over the yard", orbit);
  driver.run("layout", "string");
  driver.time("string layout, fading between orders", [&](int frame) {
    if (frame % 60 == 0) driver.run("preview-order", frame == 0 ? "unrotated" : "none");
  });
  driver.run("layout", "matrix");
  driver.time("matrix layout, zoom", zoom);
  driver.run("heatmap-view", 1);
  driver.time("matrix layout, dragging the limit",
              [&](int frame) { driver.run("heatmap-limit", 0.3 + 0.005 * frame); });
  driver.run("heatmap-limit", "none");
  bench_live(driver);
  driver.run("show-race");
  driver.time("race layout, replay", [&](int frame) {
    if (frame == 0) driver.run("replay");
  });
  return driver.results();
}

/// Dragging a short and a long lifted stalk.
Json bench_lift_view(const ViewerOptions& options) {
  Driver driver(options, {.model = Model::welded});
  for (const int pipes : {10, 100}) {
    driver.run("lift-set", "run", fmt::format("101:{}", pipes));
    driver.run("raise", 2);
    driver.run("mode", "lift");
    driver.time(fmt::format("drag {} pipes", pipes),
                [&](int frame) { driver.run("pull", 0, 2 + std::sin(frame / 10.0), 1); });
  }
  return driver.results();
}

ViewerOptions window_for(const Invocation& call) {
  ViewerOptions options = call.viewer_options();
  if (options.size.x == 0) options.size = {1280, 720};
  options.vsync = false;
  return options;
}

void print_frames(const Json& bench) {
  const auto text = [&](const char* key) { return bench[key].get<std::string>(); };
  fmt::print("{} pipes at {}x{}; OpenCL on {}, OpenGL on {}, {} path\n\n", bench["pipes"].dump(),
             bench["width"].dump(), bench["height"].dump(), text("device"), text("renderer"),
             text("interop"));
  std::vector<std::vector<std::string>> rows{
      {"activity", "frames", "median ms", "95% ms", "worst ms", "swap ms", "a second", "bytes through host"}};
  for (const Json& times : bench["activities"]) {
    const auto ms = [&](const char* key) { return times[key].get<double>(); };
    rows.push_back({times["activity"].get<std::string>(), times["frames"].dump(),
                    fmt::format("{:.1f}", ms("median_ms")), fmt::format("{:.1f}", ms("p95_ms")),
                    fmt::format("{:.1f}", ms("worst_ms")), fmt::format("{:.1f}", ms("swap_ms")),
                    fmt::format("{:.0f}", 1000 / (ms("median_ms") + ms("swap_ms"))),
                    times["host_bytes"].dump()});
  }
  print_table(rows);
  fmt::print(
      "\nTimes run until the GPU has finished the frame. Frames a second count the swap to the display "
      "too.\n");
  rows = {{"activity", "pipes", "frames matched", "matrix ms", "best string ms"}};
  for (const Json& times : bench["activities"])
    if (times.contains("matched_frames"))
      rows.push_back(
          {times["activity"].get<std::string>(), times["pipes"].dump(), times["matched_frames"].dump(),
           fmt::format("{}{:.1f}", times["estimate"].get<bool>() ? "about " : "",
                       times["matrix_ms"].get<double>()),
           times["string_ms"].is_null() ? "" : fmt::format("{:.0f}", times["string_ms"].get<double>())});
  if (rows.size() == 1) return;
  fmt::print("\n");
  print_table(rows);
  fmt::print(
      "\nA matched frame showed the whole matrix of its own values. The best string is timed from the hand's "
      "last move.\n");
}

}  // namespace

int run_bench_view(const Invocation& call) {
  const Json bench = bench_view(window_for(call), call.recipe);
  if (call.json)
    print_json(bench);
  else
    print_frames(bench);
  return 0;
}

int run_bench_lift(const Invocation& call) {
  if (!call.inputs.empty()) throw InputError("bench lift makes its own stalks, and takes no INPUT");
  const bool has_display = platform::has_display();
  const Json frames = has_display ? bench_lift_view(window_for(call)) : Json();
  if (!has_display) tell("there is no display, so frames are not timed");
  opencl::Device device(opencl::choose_device(call.device));
  const lift::BenchFigures figures = lift::bench(device);
  if (call.json) {
    print_json({{"device", device.name()},
                {"pipes", figures.size.pipes},
                {"statics_ms", figures.statics_ms},
                {"modes_ms", figures.modes_ms},
                {"nodes", figures.size.nodes},
                {"modes", figures.size.modes},
                {"step_ms", figures.step_ms},
                {"host_step_ms", figures.host_step_ms},
                {"greatest_error", figures.greatest_error},
                {"frames", frames}});
    return 0;
  }
  if (has_display) print_frames(frames);
  fmt::print("\n{} pipes: statics in {:.1f} ms, and {} modes in {:.0f} ms on the host\n", figures.size.pipes,
             figures.statics_ms, figures.stalk_modes, figures.modes_ms);
  fmt::print(
      "{} nodes with {} modes: a step in {:.3f} ms on {} ({:.0f} GB/s), {:.1f} ms on one host core: "
      "{:.1f}x\n",
      figures.size.nodes, figures.size.modes, figures.step_ms, device.name(),
      figures.step_bytes / figures.step_ms / 1e6, figures.host_step_ms,
      figures.host_step_ms / figures.step_ms);
  fmt::print("Greatest error against the host in double: {:.1e}\n", figures.greatest_error);
  return 0;
}

}  // namespace pipefit
