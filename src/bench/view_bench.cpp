#include "bench/view_bench.hpp"

#include "render/gl_context.hpp"
#include "ui/viewer.hpp"

namespace pipefit {
namespace {

constexpr int frames = 120;

class Driver {
 public:
  explicit Driver(const ViewerOptions& options) : viewer_(options), size_(options.size) {}

  template <typename... Parts>
  void run(const Parts&... words) {
    viewer_.execute({fmt::format("{}", words)...});
  }

  void open(const ViewerOptions& options, const LotRecipe& recipe) {
    Words words{"open"};
    words.insert(words.end(), options.inputs.begin(), options.inputs.end());
    if (options.inputs.empty())
      run("generate", name_of(recipe.model), recipe.pipes, recipe.points, recipe.seed);
    else
      viewer_.execute(words);
    viewer_.settle();
    viewer_.ui().job.need_plan();
  }

  enum class Until { enough_frames, work_is_done };

  /// `act(frame)` issues that frame's commands.
  template <typename Function>
  void time(const std::string& activity, const Function& act, Until until = Until::enough_frames) {
    viewer_.settle();
    viewer_.timed_frame(1.0 / 60);
    FrameTimes times{activity};
    const std::uint64_t bytes = ui().display.sharing().host_bytes;
    for (int frame = 0; until == Until::enough_frames ? frame < frames : frame == 0 || viewer_.busy();
         ++frame) {
      const Stopwatch watch;
      act(frame);
      times.swap_ms.push_back(viewer_.timed_frame(1.0 / 60));
      times.ms.push_back(watch.ms() - times.swap_ms.back());
    }
    times.host_bytes = ui().display.sharing().host_bytes - bytes;
    if (gl::error_count() > 0 || ui().display.has_failed() || ui().view.message.is_error || !shows_a_pipe())
      throw MachineError(
          fmt::format("the window did not draw '{}' as it should. {}", activity, ui().view.message.text));
    activities_.push_back(std::move(times));
  }

  const Ui& ui() const { return viewer_.ui(); }

  ViewBench finish() {
    const Sharing& sharing = ui().display.sharing();
    return {sharing.device.name(),   gl::renderer(),        sharing.shared, size_,
            ui().job.lot()->pipes(), std::move(activities_)};
  }

 private:
  bool shows_a_pipe() {
    for (int y = -50; y <= 50; ++y)
      if (viewer_.pick({0.1, y / 50.0})) return true;
    return false;
  }

  Viewer viewer_;
  glm::ivec2 size_;
  std::vector<FrameTimes> activities_;
};

}  // namespace

ViewBench bench_view(ViewerOptions options, const LotRecipe& recipe) {
  options.vsync = false;
  Driver driver(options);
  driver.open(options, recipe);
  driver.run("joint", "closed");
  driver.run("select", 1);  // Turning the first weld rolls every pipe.
  const auto orbit = [&](int /*frame*/) { driver.run("orbit", 3, 0); };
  driver.time("orbit", orbit);
  driver.time("scrub", [&](int frame) { driver.run("scrub", 3 * frame); });
  driver.run("undo");
  driver.time("heatmap zoom",
              [&](int frame) { driver.run("heatmap-view", std::pow(1.05, frame + 1), 0.4, 0.6); });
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
  driver.run("layout", "string");
  driver.time("string layout, fading between orders", [&](int frame) {
    if (frame % 60 == 0) driver.run("preview-order", frame == 0 ? "unrotated" : "none");
  });
  driver.run("layout", "matrix");
  driver.time("matrix layout, zoom",
              [&](int frame) { driver.run("heatmap-view", std::pow(1.05, frame + 1), 0.4, 0.6); });
  driver.run("heatmap-view", 1);
  driver.time("matrix layout, dragging the limit",
              [&](int frame) { driver.run("heatmap-limit", 0.3 + 0.005 * frame); });
  driver.run("heatmap-limit", "none");
  driver.run("show-race");
  driver.time("race layout, replay", [&](int frame) {
    if (frame == 0) driver.run("replay");
  });
  return driver.finish();
}

ViewBench bench_lift_view(ViewerOptions options, const std::vector<std::uint32_t>& stalks) {
  options.vsync = false;
  options.inputs.clear();
  Driver driver(options);
  driver.open(options, {.model = Model::welded});
  for (const std::uint32_t pipes : stalks) {
    driver.run("lift-set", "run", fmt::format("101:{}", pipes));
    driver.run("raise", 2);
    driver.run("mode", "lift");
    driver.time(fmt::format("drag {} pipes", pipes),
                [&](int frame) { driver.run("pull", 0, 2 + std::sin(frame / 10.0), 1); });
  }
  return driver.finish();
}

}  // namespace pipefit
