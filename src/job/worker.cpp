#include "job/worker.hpp"

#include <chrono>

namespace pipefit {

Worker::Worker(std::function<void()> wake)
    : wake_(std::move(wake)), thread_([this](const std::stop_token& quit) { serve(quit); }) {}

Worker::~Worker() {
  abandon();
}

void Worker::start(Task task) {
  const std::scoped_lock lock(mutex_);
  tasks_.push_back(std::move(task));
  ++unfinished_;
  started_.notify_one();
}

void Worker::abandon() {
  const std::scoped_lock lock(mutex_);
  revision_.request_stop();
  revision_ = {};
  tasks_.clear();
  unfinished_ = 0;
}

bool Worker::poll() {
  for (bool any = false;; any = true) {
    std::unique_lock lock(mutex_);
    if (posted_.empty()) return any;
    const Posted posted = std::move(posted_.front());
    posted_.pop_front();
    lock.unlock();
    if (!posted.revision.stop_requested()) posted.result();
  }
}

void Worker::wait_for_post(double ms) {
  std::unique_lock lock(mutex_);
  has_posted_.wait_for(lock, std::chrono::duration<double, std::milli>(ms),
                       [this] { return !posted_.empty(); });
}

void Worker::serve(const std::stop_token& quit) {
  while (true) {
    std::unique_lock lock(mutex_);
    if (!started_.wait(lock, quit, [this] { return !tasks_.empty(); })) return;
    const Task task = std::move(tasks_.front());
    tasks_.pop_front();
    const std::stop_token revision = revision_.get_token();
    lock.unlock();

    const auto post = [&](Result result) {
      {
        const std::scoped_lock posting(mutex_);
        posted_.push_back({revision, std::move(result)});
      }
      has_posted_.notify_one();
      wake_();
    };
    std::exception_ptr failure;
    try {
      task({revision, post});
    } catch (...) {
      failure = std::current_exception();
    }
    post([this, failure = std::move(failure)] {
      --unfinished_;
      if (failure) std::rethrow_exception(failure);
    });
  }
}

}  // namespace pipefit
