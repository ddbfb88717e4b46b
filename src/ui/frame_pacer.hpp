#pragma once

#include <algorithm>
#include <optional>

namespace pipefit {

/// Decides when the window draws and how long it sleeps. It has no clock and no window of its own.
class FramePacer {
 public:
  /// What it goes by.
  struct Now {
    double ms = 0;
    bool busy = false;         ///< Work runs in the background.
    bool wants_frame = false;  ///< The heatmap or a picture is owed.
    bool rough = false;        ///< The last picture was hurried.
  };

  struct Frame {
    double seconds =
        0;  ///< Of motion. Negative ends all easing at once, and lets no time pass for anything else.
    bool hurried = false;
  };

  /// With software OpenGL, frames that only show progress take cores from the work, so they are few.
  explicit FramePacer(bool software_gl) : software_gl_(software_gl) {}

  /// ImGui needs a few frames to settle after a change.
  void owe(int frames) { owed_ = std::max(owed_, frames); }
  bool owes() const { return owed_ > 0; }
  void note_input(double ms) {
    owe(3);
    input_ms_ = ms;
  }
  void note_frame(double ms) {
    owed_ = std::max(owed_ - 1, 0);
    frame_ms_ = ms;
  }
  void set_moving(bool moving) { moving_ = moving; }

  /// How long to sleep if nothing happens.
  double patience_s(const Now& now) const {
    if (is_due(now)) return is_throttled(now) ? 0.05 : 0;
    return now.rough ? 0.05 : 3600;
  }

  /// Under a script nothing eases and no time passes, so that it always gives the same pictures.
  std::optional<Frame> next(const Now& now, bool scripted) const {
    const bool hurried = scripted || moving_ || now.busy || now.ms - input_ms_ < smoothing_delay_ms;
    if (is_throttled(now) || !(is_due(now) || (now.rough && !hurried))) return std::nullopt;
    return Frame{scripted  ? -1
                 : moving_ ? std::min((now.ms - frame_ms_.value_or(0)) / 1000, 0.25)
                           : 1.0 / 60,
                 hurried};
  }

 private:
  static constexpr double smoothing_delay_ms =
      200;  ///< After the last input, before a rough picture is smoothed.
  static constexpr double software_progress_ms = 200;

  bool is_due(const Now& now) const { return owes() || moving_ || now.wants_frame; }
  bool is_throttled(const Now& now) const {
    return software_gl_ && now.busy && !moving_ && frame_ms_ && now.ms - input_ms_ > 1000 &&
           now.ms - *frame_ms_ < software_progress_ms;
  }

  bool software_gl_;
  bool moving_ = false;
  int owed_ = 1;
  double input_ms_ = 0;
  std::optional<double> frame_ms_;
};

}  // namespace pipefit
