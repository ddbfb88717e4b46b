#include "job/history.hpp"

#include <algorithm>

namespace pipefit {

std::string step_name(const Project& before, const Project& after) {
  const Plan &was = *before.plan, &now = *after.plan;
  const auto undoable = [](const Project& project) {
    return std::ranges::count_if(*project.ledger.events, &Event::can_be_undone);
  };
  if (const std::vector<Event>& events = *after.ledger.events; undoable(after) > undoable(before)) {
    const Event& last = *std::find_if(events.rbegin(), events.rend(),
                                      [](const Event& event) { return event.can_be_undone(); });
    return fmt::format("the {} of {}", last.kind_name(), last.subject);
  }
  if (was.string.entries() != now.string.entries())
    return was.options == now.options && before.ledger.first_marks == after.ledger.first_marks ? "the mend"
                                                                                               : "the sort";
  if (was.options != now.options)
    return was.options.limit_mm != now.options.limit_mm ? "the limit" : "the options";
  const auto turned =
      std::ranges::mismatch(was.string.welds, now.string.welds, {}, &Weld::step, &Weld::step).in2;
  if (turned != now.string.welds.end()) return "turning weld " + turned->tag.text();
  return before.ledger.made != after.ledger.made ? "the record of made welds" : "the last change";
}

void History::record(Project before) {
  before.machined = {};  // It would keep a whole lot alive.
  past_.push_back(std::move(before));
  if (past_.size() > depth) past_.pop_front();
  future_.clear();
}

void History::step(Way way, Project left) {
  left.machined = {};
  (way == Way::back ? past_ : future_).pop_back();
  (way == Way::back ? future_ : past_).push_back(std::move(left));
}

}  // namespace pipefit
