#pragma once

#include <deque>

#include "core/stopwatch.hpp"
#include "io/export/film.hpp"
#include "job/lift_job.hpp"
#include "ui/commands/script.hpp"
#include "ui/commands/tour.hpp"
#include "ui/frame_pacer.hpp"
#include "ui/kit/window.hpp"
#include "ui/preferences.hpp"
#include "ui/view/display.hpp"
#include "ui/view/view_updater.hpp"
#include "ui/viewer_options.hpp"
#include "ui/workspace.hpp"

namespace pipefit {

/// The window, with the job in it. The members are in the order in which they must be made: OpenGL before
/// OpenCL, and both before anything that holds their objects.
class Viewer {
 public:
  explicit Viewer(const ViewerOptions& options);

  /// Opens the inputs and runs the script; then, unless a screenshot was asked for, goes on until the user
  /// quits. What fails in a script, or before a screenshot, is thrown; anything else is shown in the window.
  void run(const ViewerOptions& options);

  // For benchmarks, which drive frames themselves.
  void execute(const Words& words);
  /// As a panel would ask for it, in the next frame.
  void request(const Words& words) { ui_.requests.push_back({words}); }
  /// Draws frames until nothing is left to do.
  void settle();
  /// One frame, finished by the GPU. Returns the milliseconds that handing it to the display then took.
  double timed_frame(double seconds);
  bool busy() const { return job_.busy() || lift_.busy() || live_.busy(); }
  std::optional<Pick> pick(const glm::dvec2& screen) { return display_.pick(screen); }
  const Ui& ui() const { return ui_; }

 private:
  /// ImGui needs some time to have passed, even for panels that are only built again.
  static constexpr float least_time_step = 1e-5F;

  struct Shot {
    enum class Of { window, heatmap, view };

    OutputFile file;
    Of of = Of::window;
    glm::ivec2 size{};  ///< Of a view.
    bool is_transparent = false;
  };

  struct HeldScrub {
    Words words;
    double since_ms = 0;
  };

  struct Filming {
    Film film;
    int frames = 0;
    bool is_due = true;  ///< The time of its next frame has come.
  };

  void add_own_commands();
  void add_script_commands();
  bool is_settled() const;
  FramePacer::Now now() const;

  bool take_in_work();
  void take_in(const Window::Events& events);
  void take_dropped(std::span<const std::filesystem::path> files);
  void serve(const Request& request);
  void serve_requests();
  bool hold_scrub(const Words& words);
  void take_held_scrub();
  void show_error(const std::exception& error);

  void frame(FramePacer::Frame pace);
  void build_panels(const Floorplan& plan);
  bool pass_time(double seconds, bool at_once);
  void take_key(const std::string& key, bool is_typing);
  void note_size();
  void compose(const Canvas* picture, const Rect& viewport, float density, const Canvas* screen);

  void add_picture_commands();
  /// The time that is to pass in a frame of a film.
  double film_step();
  void save_pictures(const Picture& screen, bool shooting, bool filming);
  Picture heatmap_poster();
  Picture view_poster(glm::ivec2 size, bool is_transparent);

  Preferences preferences_;
  glm::ivec2 asked_size_;  ///< 0 once it has been spoken of, or overruled.
  Window window_;
  ViewerDevice device_;
  View view_;
  ViewUpdater updater_;
  Job job_;
  LiftJob lift_;
  LiveLook live_look_;
  LiveJob live_;
  Display display_;
  CommandTable commands_;
  Workspace workspace_;
  Ui ui_;
  Tour tour_;

  std::deque<Shot> shots_;
  std::optional<Filming> film_;
  std::optional<HeldScrub> held_scrub_;
  std::vector<std::string> keys_after_field_;  ///< They wait until what is typed in a field has counted.
  Stage last_stage_;
  bool quit_ = false;
  ScriptRunner runner_;
  FramePacer pacer_;
  Stopwatch clock_;
  std::uint64_t frames_ = 0;
  double swap_ms_ = 0;
};

}  // namespace pipefit
