#pragma once

#include <atomic>
#include <condition_variable>
#include <mutex>

namespace pipefit {

/// A count that threads can watch, or sleep on until it moves. It stands in for std::atomic's wait(), which
/// in GCC 12 can sleep through a notification on Windows.
class Turnstile {
 public:
  unsigned count() const { return count_; }

  void advance() {
    const std::scoped_lock lock(mutex_);
    ++count_;
    moved_.notify_all();
  }

  void wait_past(unsigned seen) {
    std::unique_lock lock(mutex_);
    moved_.wait(lock, [&] { return count_ != seen; });
  }

 private:
  std::atomic<unsigned> count_ = 0;
  std::mutex mutex_;
  std::condition_variable moved_;
};

}  // namespace pipefit
