// bench view and bench lift.

#include <cstdlib>
#include <nlohmann/json.hpp>

#include "bench/commands.hpp"
#include "bench/lift_bench.hpp"
#include "cli/console.hpp"
#include "core/spread.hpp"
#include "opencl/device_list.hpp"
#include "render/gl_context.hpp"
#include "ui/viewer.hpp"

namespace pipefit {
namespace {

constexpr int timed_frames = 120;

/// Times scripted activities, each frame finished by the GPU. Throws MachineError if the frames did not show
/// what was asked for.
class Driver {
 public:
  /// `recipe` serves if there are no inputs.
  Driver(const ViewerOptions& options, const LotRecipe& recipe) : viewer_(options), size_(options.size) {
    Words words{"open"};
    words.insert(words.end(), options.inputs.begin(), options.inputs.end());
    if (options.inputs.empty())
      run("generate", name_of(recipe.model), recipe.pipes, recipe.points, recipe.seed);
    else
      viewer_.execute(words);
    viewer_.settle();
    viewer_.ui().job.need_plan();
  }

  template <typename... Parts>
  void run(const Parts&... words) {
    viewer_.execute({fmt::format("{}", words)...});
  }

  /// As the mouse would.
  template <typename... Parts>
  void request(const Parts&... words) {
    viewer_.request({fmt::format("{}", words)...});
  }

  enum class Until { enough_frames, work_is_done };

  /// `act(frame)` issues that frame's commands.
  template <typename Function>
  void time(const std::string& activity, const Function& act, Until until = Until::enough_frames) {
    viewer_.settle();
    viewer_.timed_frame(1.0 / 60);
    std::vector<double> own_ms;   // From the commands until glFinish returns.
    std::vector<double> swap_ms;  // Then handing the frame to the display: a slow copy on a virtual one.
    const std::uint64_t bytes = ui().display.sharing().host_bytes;
    for (int frame = 0; until == Until::enough_frames ? frame < timed_frames : frame == 0 || viewer_.busy();
         ++frame) {
      const Stopwatch watch;
      act(frame);
      swap_ms.push_back(viewer_.timed_frame(1.0 / 60));
      own_ms.push_back(watch.ms() - swap_ms.back());
    }
    const std::uint64_t host_bytes = ui().display.sharing().host_bytes - bytes;
    if (gl::error_count() > 0 || ui().display.has_failed() || ui().view.message.is_error || !shows_a_pipe())
      throw MachineError(
          fmt::format("the window did not draw '{}' as it should. {}", activity, ui().view.message.text));
    const Spread spread(own_ms);
    activities_.push_back({{"activity", activity},
                           {"frames", own_ms.size()},
                           {"median_ms", spread.median()},
                           {"p95_ms", spread.quantile(0.95)},
                           {"worst_ms", spread.quantile(1)},
                           {"swap_ms", Spread(swap_ms).median()},
                           {"host_bytes", host_bytes}});
  }

  Json results() const {
    const Sharing& sharing = ui().display.sharing();
    return {{"device", sharing.device.name()},
            {"renderer", gl::renderer()},
            {"interop", sharing.shared ? "shared" : "copy"},
            {"width", size_.x},
            {"height", size_.y},
            {"pipes", ui().job.lot()->pipes()},
            {"activities", activities_}};
  }

 private:
  const Ui& ui() const { return viewer_.ui(); }

  bool shows_a_pipe() {
    for (int y = -50; y <= 50; ++y)
      if (viewer_.pick({0.1, y / 50.0})) return true;
    return false;
  }

  Viewer viewer_;
  glm::ivec2 size_;
  Json activities_ = Json::array();
};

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
  const bool has_display = std::getenv("DISPLAY") != nullptr || std::getenv("WAYLAND_DISPLAY") != nullptr;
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
