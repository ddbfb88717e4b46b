#pragma once

#include <optional>

#include "job/job_state.hpp"
#include "ui/view/view.hpp"

namespace pipefit {

/// A built-in script with captions, for someone who has never seen a pipe. It works on the open lot, and
/// changes nothing in the job.
class Tour {
 public:
  Tour(const CommandTable& commands, const JobState& job, const View& view, bool has_gpu)
      : commands_(commands), job_(job), view_(view), has_gpu_(has_gpu) {}

  void start();
  /// Gives the window back as it was, but for its layout.
  void stop();
  void skip() { seconds_ = 1e9; }
  bool is_on() const { return scene_.has_value(); }
  /// Says whether it is playing: it stands still while the job has work in hand.
  bool advance(double seconds);

 private:
  struct Scene;

  void run(const std::string& lines) const;
  std::vector<Scene> scenes() const;
  std::vector<Scene> weld_scenes() const;

  const CommandTable& commands_;
  const JobState& job_;
  const View& view_;
  bool has_gpu_;
  std::optional<std::size_t> scene_;
  bool has_begun_ = false;  ///< That scene.
  double seconds_ = 0;
  bool had_chrome_ = true;
};

}  // namespace pipefit
