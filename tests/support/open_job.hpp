#pragma once

#include <thread>

#include "job/job.hpp"
#include "job/lift_job.hpp"
#include "support/temp_dir.hpp"

namespace pipefit::testing {

/// GLib reads the variable once, so all tests share one folder.
inline void keep_state_in_a_scratch_folder() {
  static const TempDir folder;
  setenv("XDG_STATE_HOME", folder.path().c_str(), 1);
}

/// The window's job and its commands, without the window.
class OpenJob {
 public:
  explicit OpenJob(opencl::Device* device = nullptr, const ComputeOptions& compute = {EngineKind::cpu})
      : job((keep_state_in_a_scratch_folder(), device), {.compute = compute},
            {[] {}, [this](const std::string& text) { told += text + '\n'; }}) {
    add_window_commands(table_, job);
    add_job_commands(table_, job);
    add_lift_commands(table_, lift);
  }

  void start(const std::string& line) { table_.run(split_words(line)); }
  void wait() {
    while (job.poll() || lift.poll() || job.busy() || lift.busy())
      std::this_thread::sleep_for(std::chrono::microseconds(200));
  }
  void run(const std::string& line) {
    start(line);
    wait();
  }
  /// Line by line.
  void run_all(const std::string& lines) {
    std::istringstream stream(lines);
    for (std::string line; std::getline(stream, line);) run(line);
  }
  const Plan& plan() const { return job.state().need_plan(); }
  const Report& report() const { return *job.state().report; }

  std::string told;
  Job job;
  LiftJob lift{job, [] {}};

 private:
  CommandTable table_;
};

}  // namespace pipefit::testing
