#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <stop_token>
#include <thread>

namespace pipefit {

/// Runs tasks in order on a thread of its own. A task works on snapshots and touches no shared state: it
/// posts closures, which the owner's thread runs in poll().
class Worker {
 public:
  using Result = std::function<void()>;

  struct Context {
    std::stop_token stop;
    std::function<void(Result)> post;
  };
  using Task = std::function<void(const Context&)>;

  /// `wake` is called on the worker's thread whenever there is something to poll.
  explicit Worker(std::function<void()> wake);
  ~Worker();

  void start(Task task);
  /// Stops the task in hand without waiting, and drops the others. Nothing that they post will be run.
  void abandon();
  /// Runs what was posted, and says whether there was anything. Rethrows what a task threw.
  bool poll();
  /// Until something has been posted, but for no more than this.
  void wait_for_post(double ms);
  /// From start() until poll() has run the last task's last result.
  bool busy() const { return unfinished_ > 0; }

 private:
  struct Posted {
    std::stop_token revision;  ///< Stale once it has fired.
    Result result;
  };

  void serve(const std::stop_token& quit);

  std::function<void()> wake_;
  int unfinished_ = 0;
  std::mutex mutex_;
  std::condition_variable_any started_;
  std::condition_variable has_posted_;
  std::stop_source revision_;
  std::deque<Task> tasks_;
  std::deque<Posted> posted_;
  std::jthread thread_;
};

}  // namespace pipefit
