#pragma once

#include <nlohmann/json.hpp>

#include "cli/console.hpp"
#include "core/spread.hpp"
#include "render/gl_context.hpp"
#include "ui/viewer.hpp"

namespace pipefit {

inline constexpr int timed_frames = 120;

/// Times scripted activities, each frame finished by the GPU. Throws MachineError if the frames did not show
/// what was asked for.
class Driver {
 public:
  /// `recipe` serves if there are no inputs.
  Driver(const ViewerOptions& options, const LotRecipe& recipe) : viewer_(options), size_(options.size) {
    Words words{"open"};
    for (const auto& input : options.inputs) words.push_back(input.string());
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
    time_at_once(activity, act, until);
  }

  /// The same, whatever work is in hand. Gives the row of figures, to which more may be added.
  template <typename Function>
  Json& time_at_once(const std::string& activity, const Function& act, Until until = Until::enough_frames) {
    viewer_.timed_frame(1.0 / 60);
    std::vector<double> own_ms;   // From the commands until glFinish returns.
    std::vector<double> swap_ms;  // Then handing the frame to the display: a slow copy on a virtual one.
    const std::uint64_t bytes = host_bytes();
    matched_frames_ = 0;
    for (int frame = 0; until == Until::enough_frames ? frame < timed_frames : frame == 0 || viewer_.busy();
         ++frame) {
      const Stopwatch watch;
      act(frame);
      swap_ms.push_back(viewer_.timed_frame(1.0 / 60));
      own_ms.push_back(watch.ms() - swap_ms.back());
      matched_frames_ += ui().live.is_count_current() ? 1 : 0;
    }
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
                           {"host_bytes", host_bytes() - bytes}});
    return activities_.back();
  }

  Viewer& viewer() { return viewer_; }
  const Ui& ui() const { return viewer_.ui(); }
  /// Those of the last activity that showed the whole live matrix of their own values.
  int matched_frames() const { return matched_frames_; }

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
  std::uint64_t host_bytes() const { return ui().display.sharing().host_bytes + ui().live.host_bytes(); }

  bool shows_a_pipe() {
    for (int y = -50; y <= 50; ++y)
      if (viewer_.pick({0.1, y / 50.0})) return true;
    return false;
  }

  Viewer viewer_;
  glm::ivec2 size_;
  int matched_frames_ = 0;
  Json activities_ = Json::array();
};

/// Drags in the Live layout on each engine, with how well the matrix and the best string keep up. Throws
/// MachineError if the engines disagree.
void bench_live(Driver& driver);

}  // namespace pipefit
