#include "job/agenda.hpp"

#include <algorithm>

namespace pipefit {

void Agenda::add(Chore chore) {
  const auto place = std::ranges::upper_bound(chores_, chore.kind, {}, &Chore::kind);
  if (place == chores_.begin()) stop();
  chores_.insert(place, std::move(chore));
}

void Agenda::drop(Kind kind) {
  restart(kind);
  std::erase_if(chores_, [&](const Chore& chore) { return chore.kind == kind; });
}

void Agenda::clear() {
  stop();
  chores_.clear();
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

void Agenda::stop() {
  worker_.abandon();
  running_ = false;
}

bool Agenda::poll() {
  try {
    const bool heard = worker_.poll();
    if (running_ && !worker_.busy()) finish();
    if (running_ || chores_.empty()) return heard;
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
