#pragma once

#include <atomic>
#include <exception>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

#include "core/turnstile.hpp"

namespace pipefit {

/// Threads that stay at hand, for many thousands of loops that are each too short to start threads for.
class Team {
 public:
  /// Takes a task's number, and that of the member who runs it.
  using Task = std::function<void(std::size_t, unsigned)>;

  /// The caller is member 0. With 0 members there is one for each core.
  explicit Team(unsigned members);
  Team(const Team&) = delete;
  Team& operator=(const Team&) = delete;
  ~Team();

  unsigned size() const { return size_; }

  /// Calls `task` with every number below `count`, and then throws what one of them threw. It waits only for
  /// members that have begun a task, so a busy machine costs little.
  void run(std::size_t count, const Task& task);

 private:
  void take_tasks(unsigned member);
  void serve(unsigned member);

  unsigned size_;
  const Task* task_ = nullptr;
  std::size_t count_ = 0;
  alignas(64) std::atomic<std::ptrdiff_t> untaken_ = 0;
  alignas(64) std::atomic<std::size_t> done_ = 0;
  alignas(64) Turnstile round_;
  std::atomic<bool> is_over_ = false;
  std::mutex failing_;
  std::exception_ptr failure_;
  std::vector<std::jthread> others_;  ///< Started by the first loop.
};

}  // namespace pipefit
