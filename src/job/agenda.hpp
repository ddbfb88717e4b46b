#pragma once

#include <deque>
#include <string>

#include "job/worker.hpp"

namespace pipefit {

/// The background work that a job still owes, most urgent first. A chore's task is made only when its
/// turn comes, from the state as it is then; one that is pushed aside starts again later.
class Agenda {
 public:
  enum class Kind { preview, load, matrix, plan, summary };  ///< In order of urgency.

  struct Chore {
    Kind kind;
    std::string label;
    std::function<Worker::Task()> make_task;
    bool is_race = false;
  };

  explicit Agenda(std::function<void()> wake) : worker_(std::move(wake)) {}

  /// After the chores that are as urgent, and before the others.
  void add(Chore chore);
  void drop(Kind kind);
  void clear();
  /// For a result to call before it changes the state: its chore is done, and must not restart.
  void finish();
  /// The state that chores of this kind work on has changed.
  void restart(Kind kind);

  /// Runs results and starts the next chore, and says whether anything happened. Rethrows a chore's
  /// failure, after dropping the chore.
  bool poll();

  bool has(Kind kind) const;
  const Chore* current() const { return chores_.empty() ? nullptr : &chores_.front(); }

 private:
  void stop();

  std::deque<Chore> chores_;
  bool running_ = false;  ///< The first chore has been started.
  Worker worker_;
};

}  // namespace pipefit
