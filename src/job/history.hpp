#pragma once

#include <deque>
#include <utility>

#include "core/plan.hpp"

namespace pipefit {

/// A few words for what led from one plan to the next, such as "turning weld 7".
std::string step_name(const Plan& before, const Plan& after);

/// The plans before and after the present one.
class History {
 public:
  static constexpr std::size_t depth = 200;

  void record(Plan before) {
    past_.push_back(std::move(before));
    if (past_.size() > depth) past_.pop_front();
    future_.clear();
  }

  bool can_undo() const { return !past_.empty(); }
  bool can_redo() const { return !future_.empty(); }
  // These need can_undo() or can_redo().
  const Plan& previous() const { return past_.back(); }
  const Plan& next() const { return future_.back(); }
  Plan undo(Plan present) { return step(past_, future_, std::move(present)); }
  Plan redo(Plan present) { return step(future_, past_, std::move(present)); }

 private:
  static Plan step(std::deque<Plan>& from, std::deque<Plan>& to, Plan present) {
    to.push_back(std::move(present));
    Plan next = std::move(from.back());
    from.pop_back();
    return next;
  }

  std::deque<Plan> past_;
  std::deque<Plan> future_;
};

}  // namespace pipefit
