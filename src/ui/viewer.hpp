#pragma once

#include <deque>

#include "core/stopwatch.hpp"
#include "io/output_file.hpp"
#include "job/lift_job.hpp"
#include "ui/display.hpp"
#include "ui/follower.hpp"
#include "ui/script.hpp"
#include "ui/viewer_options.hpp"
#include "ui/window.hpp"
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
  /// Draws frames until nothing is left to do.
  void settle();
  /// One frame, finished by the GPU. Returns the milliseconds that handing it to the display then took.
  double timed_frame(double seconds);
  bool busy() const { return job_.busy() || lift_.busy(); }
  const Ui& ui() const { return ui_; }

 private:
  struct Shot {
    OutputFile file;
    bool of_heatmap;
  };

  void add_own_commands();
  void add_script_commands();
  void advance_script(Script& script);
  bool is_settled() const;
  bool is_throttled() const;
  bool owes_frame() const;
  double patience_s(bool script_has_more) const;
  void draw_if_due(bool scripted);

  bool take_in_work();
  void take_in(const Window::Events& events);
  void serve(const Request& request);
  void serve_requests();
  void show_error(const std::exception& error);

  void frame(double seconds, bool hurried);
  void build_panels(const Floorplan& plan);
  void save_shots(const Picture& screen);
  Picture heatmap_poster();

  Window window_;
  ViewerDevice device_;
  View view_;
  Follower follower_;
  Job job_;
  LiftJob lift_;
  Display display_;
  CommandTable commands_;
  Workspace workspace_;
  Ui ui_;

  std::deque<Shot> shots_;
  bool quit_ = false;
  bool strict_ = false;       ///< Failures of the work in hand are thrown, not shown.
  bool script_waits_ = true;  ///< For each command's work to finish.
  bool waiting_ = true;
  bool moving_ = false;
  int frames_owed_ = 1;  ///< ImGui needs a few frames to settle after a change.
  std::uint64_t frames_ = 0;
  double swap_ms_ = 0;
  Stopwatch since_frame_;
  Stopwatch since_input_;
};

}  // namespace pipefit
