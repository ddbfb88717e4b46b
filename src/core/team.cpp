#include "core/team.hpp"

#include <utility>

#include "core/parallel.hpp"

namespace pipefit {
namespace {

/// Sleeping and waking take longer than the pause between two loops, so a thread watches for a while first.
template <typename Condition>
bool comes_soon(const Condition& condition) {
  constexpr int glances = 20'000, yields = 200;
  for (int turn = 0; turn < glances + yields; ++turn) {
    if (condition()) return true;
    if (turn >= glances) std::this_thread::yield();
  }
  return false;
}

}  // namespace

Team::Team(unsigned members) : size_(members > 0 ? members : core_count()) {}

Team::~Team() {
  is_over_ = true;
  round_.advance();
}

void Team::run(std::size_t count, const Task& task) {
  while (others_.size() + 1 < size_)
    others_.emplace_back(&Team::serve, this, static_cast<unsigned>(others_.size() + 1));
  task_ = &task;
  count_ = count;
  done_ = 0;
  untaken_ = static_cast<std::ptrdiff_t>(count);
  round_.advance();
  take_tasks(0);
  while (!comes_soon([&] { return done_ == count; })) std::this_thread::yield();
  if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
}

void Team::take_tasks(unsigned member) {
  for (std::ptrdiff_t left = untaken_--; left > 0; left = untaken_--) {
    try {
      (*task_)(count_ - static_cast<std::size_t>(left), member);
    } catch (...) {
      const std::scoped_lock lock(failing_);
      failure_ = std::current_exception();
    }
    ++done_;
  }
}

void Team::serve(unsigned member) {
  for (unsigned seen = round_.count(); !is_over_; seen = round_.count()) {
    take_tasks(member);
    if (!comes_soon([&] { return round_.count() != seen; })) round_.wait_past(seen);
  }
}

}  // namespace pipefit
