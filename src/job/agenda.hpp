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

  /// What a chore is to the user. Only a `search` or a `race` can be had again for the asking.
  enum class Role { search, race, record, save };

  struct Chore {
    Kind kind;
    std::string label;
    std::function<Worker::Task()> make_task;
    Role role = Role::search;
    bool asks_first = false;  ///< As the agenda did when it was added.

    bool must_be_done() const { return role == Role::record || role == Role::save; }
  };

  explicit Agenda(std::function<void()> wake) : worker_(std::move(wake)) {}

  /// After the chores that are as urgent, and before the others. New files also wait for every chore that
  /// must be done, since those are meant for the project as it is.
  void add(Chore chore);
  /// Before the chores that are as urgent.
  void add_first(Chore chore);
  /// These two keep the chores that must be done.
  void drop(Kind kind);
  void clear();
  /// For a result to call before it changes the state: its chore is done, and must not restart.
  void finish();
  /// The state that chores of this kind work on has changed.
  void restart(Kind kind);

  /// Runs results and starts the next chore, and says whether anything happened. Rethrows a chore's
  /// failure, after dropping the chore.
  bool poll();

  /// Whether the work in hand is a person's, who is to be asked before it changes what a crew holds. A
  /// chore's results run under the chore's own.
  bool asks_first() const { return asks_first_; }
  void run_asking(bool asks_first, const std::function<void()>& work);
  /// No chore starts meanwhile.
  void set_paused(bool is_paused) { is_paused_ = is_paused; }

  bool has(Kind kind) const;
  bool has(Role role) const;
  const Chore* current() const {
    return chores_.empty() || (is_paused_ && !running_) ? nullptr : &chores_.front();
  }

 private:
  void drop_if(const std::function<bool(const Chore&)>& is_dropped);
  void stop();

  std::deque<Chore> chores_;
  bool running_ = false;  ///< The first chore has been started.
  bool asks_first_ = false;
  bool is_paused_ = false;
  Worker worker_;
};

}  // namespace pipefit
