// bench view and bench lift.

#include <cstdlib>
#include <nlohmann/json.hpp>

#include "bench/commands.hpp"
#include "bench/lift_bench.hpp"
#include "bench/view_bench.hpp"
#include "cli/console.hpp"
#include "core/spread.hpp"
#include "opencl/device_list.hpp"

namespace pipefit {
namespace {

ViewerOptions window_for(const Invocation& call) {
  ViewerOptions options = call.viewer_options();
  if (options.size.x == 0) options.size = {1280, 720};
  return options;
}

Json frames_json(const ViewBench& bench) {
  Json activities = Json::array();
  for (const FrameTimes& times : bench.activities) {
    const Spread spread(times.ms);
    activities.push_back({{"activity", times.activity},
                          {"frames", times.ms.size()},
                          {"median_ms", spread.median()},
                          {"p95_ms", spread.quantile(0.95)},
                          {"worst_ms", spread.quantile(1)},
                          {"swap_ms", Spread(times.swap_ms).median()},
                          {"host_bytes", times.host_bytes}});
  }
  return {
      {"device", bench.device},  {"renderer", bench.renderer}, {"interop", bench.shared ? "shared" : "copy"},
      {"width", bench.size.x},   {"height", bench.size.y},     {"pipes", bench.pipes},
      {"activities", activities}};
}

void print_frames(const ViewBench& bench) {
  fmt::print("{} pipes at {}x{}; OpenCL on {}, OpenGL on {}, {} path\n\n", bench.pipes, bench.size.x,
             bench.size.y, bench.device, bench.renderer, bench.shared ? "shared" : "copy");
  std::vector<std::vector<std::string>> rows{
      {"activity", "frames", "median ms", "95% ms", "worst ms", "swap ms", "a second", "bytes through host"}};
  for (const FrameTimes& times : bench.activities) {
    const Spread spread(times.ms);
    const double swap_ms = Spread(times.swap_ms).median();
    rows.push_back({times.activity, std::to_string(times.ms.size()), fmt::format("{:.1f}", spread.median()),
                    fmt::format("{:.1f}", spread.quantile(0.95)), fmt::format("{:.1f}", spread.quantile(1)),
                    fmt::format("{:.1f}", swap_ms), fmt::format("{:.0f}", 1000 / (spread.median() + swap_ms)),
                    std::to_string(times.host_bytes)});
  }
  print_table(rows);
  fmt::print(
      "\nTimes run until the GPU has finished the frame. Frames a second count the swap to the display "
      "too.\n");
}

bool has_display() {
  return std::getenv("DISPLAY") != nullptr || std::getenv("WAYLAND_DISPLAY") != nullptr;
}

}  // namespace

int run_bench_view(const Invocation& call) {
  const ViewBench bench = bench_view(window_for(call), call.recipe);
  if (call.json)
    print_json(frames_json(bench));
  else
    print_frames(bench);
  return 0;
}

int run_bench_lift(const Invocation& call) {
  if (!call.inputs.empty()) throw InputError("bench lift makes its own stalks, and takes no INPUT");
  const std::optional<ViewBench> frames =
      has_display() ? std::optional(bench_lift_view(window_for(call), {10, 100})) : std::nullopt;
  if (!frames) tell("there is no display, so frames are not timed");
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
                {"frames", frames ? frames_json(*frames) : Json()}});
    return 0;
  }
  if (frames) print_frames(*frames);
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
