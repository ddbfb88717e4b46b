#include "job/agenda.hpp"

#include <algorithm>
#include <utility>

namespace pipefit {

void Agenda::add(Chore chore) {
  const auto goes_first = [&](const Chore& other) {
    return other.kind <= chore.kind || (chore.kind == Kind::load && other.must_be_done());
  };
  const auto place = std::find_if(chores_.rbegin(), chores_.rend(), goes_first).base();
  if (place == chores_.begin()) stop();
  chores_.insert(place, std::move(chore))->asks_first = asks_first_;
}

void Agenda::add_first(Chore chore) {
  const auto place =
      std::ranges::find_if(chores_, [&](const Chore& other) { return other.kind >= chore.kind; });
  if (place == chores_.begin()) stop();
  chores_.insert(place, std::move(chore))->asks_first = asks_first_;
}

void Agenda::drop(Kind kind) {
  drop_if([&](const Chore& chore) { return chore.kind == kind && !chore.must_be_done(); });
}

void Agenda::clear() {
  drop_if([](const Chore& chore) { return !chore.must_be_done(); });
}

void Agenda::drop_if(const std::function<bool(const Chore&)>& is_dropped) {
  if (chores_.empty() || is_dropped(chores_.front())) stop();
  std::erase_if(chores_, is_dropped);
}

void Agenda::finish() {
  stop();
  chores_.pop_front();
}

void Agenda::restart(Kind kind) {
  if (!chores_.empty() && chores_.front().kind == kind) stop();
}

bool Agenda::has(Kind kind) const {
  return std::ranges::find(chores_, kind, &Chore::kind) != chores_.end();
}

bool Agenda::has(Role role) const {
  return std::ranges::find(chores_, role, &Chore::role) != chores_.end();
}

void Agenda::stop() {
  worker_.abandon();
  running_ = false;
}

void Agenda::run_asking(bool asks_first, const std::function<void()>& work) {
  const bool before = std::exchange(asks_first_, asks_first);
  try {
    work();
  } catch (...) {
    asks_first_ = before;
    throw;
  }
  asks_first_ = before;
}

bool Agenda::poll() {
  try {
    bool heard = false;
    run_asking(!chores_.empty() && chores_.front().asks_first, [&] { heard = worker_.poll(); });
    if (running_ && !worker_.busy()) finish();
    if (running_ || chores_.empty() || is_paused_) return heard;
    running_ = true;
    worker_.start(chores_.front().make_task());
    return true;
  } catch (...) {
    if (running_) chores_.pop_front();
    stop();
    throw;
  }
}

}  // namespace pipefit
