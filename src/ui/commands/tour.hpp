#pragma once

#include <optional>

#include "job/live_job.hpp"
#include "ui/view/view.hpp"

namespace pipefit {

/// A built-in script with captions, for someone who has never seen a pipe. It works on the open lot, and
/// changes nothing in the job.
class Tour {
 public:
  Tour(const CommandTable& commands, const JobState& job, LiveJob& live, View& view)
      : commands_(commands), job_(job), live_(live), view_(view) {}

  void start();
  /// Gives the window back as it was, but for its layout.
  void stop();
  /// To the next scene, or with -1 to the one before. A paused tour plays that scene, and waits at its end.
  void step(int scenes);
  void pause(bool on);
  bool is_paused() const { return pace_ != Pace::playing; }
  /// Nothing is to move.
  bool is_held() const { return pace_ == Pace::held; }
  bool is_on() const { return scene_.has_value(); }
  /// Says whether it is playing: it stands still while the job has work in hand.
  bool advance(double seconds);

 private:
  struct Scene;
  enum class Pace { playing, held, stepping };

  void run(const std::string& lines) const;
  std::vector<Scene> scenes() const;
  std::vector<Scene> weld_scenes() const;
  std::vector<Scene> engine_scenes() const;
  void begin(const Scene& scene);
  void give_live_back();

  const CommandTable& commands_;
  const JobState& job_;
  LiveJob& live_;
  View& view_;
  std::optional<std::size_t> scene_;
  bool has_begun_ = false;  ///< That scene.
  double seconds_ = 0;
  int steps_ = 0;  ///< Asked for, and not yet taken.
  Pace pace_ = Pace::playing;
  std::optional<std::uint64_t> lot_revision_;   ///< Of the lot that it began on.
  std::optional<LiveJob::Choices> users_live_;  ///< While a scene has the Live layout.
  bool had_chrome_ = true;
};

}  // namespace pipefit
