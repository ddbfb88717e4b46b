#include "report/changes.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "report/report.hpp"

namespace pipefit {

Issued issued_of(const Report& report) {
  Issued issued = report.project.ledger.as_issued(report.string());
  for (const WeldRow& row : report.welds) issued.marks[row.number - 1].figures = row.figures();
  return issued;
}

bool outdates(const WeldRow& now, const PrintedFigures& was) {
  if (now.made || !now.mark) return false;
  if (now.limit_mm < was.limit_mm || now.tape.has_value() != was.tape.has_value()) return true;
  // The sheet gives whole millimetres, and a new scan of the same steel differs by far less.
  const auto reading = [&](const Tape& tape) { return std::lround(tape.mm(now.mark->mark_deg)); };
  if (now.tape && (now.tape->is_outside != was.tape->is_outside || reading(*now.tape) != reading(*was.tape) ||
                   std::abs(now.tape->round_mm() - was.tape->round_mm()) >= 0.5))
    return true;
  return was.window && !(now.mark->window && now.mark->window->holds(*was.window));
}

Changes changes_between(const Issued& was, const Report& report) {
  const Project& project = report.project;
  using enum Changes::Kind;
  const Issued now = project.ledger.as_issued(project.plan->string);
  Changes changes{.first_seam_moved =
                      std::abs(signed_degrees(was.first_seam_deg - now.first_seam_deg)) > 1e-3};
  std::vector<const Mark*> outdated(project.lot().ends());
  for (const Mark& mark : was.marks) outdated[mark.fixed.index] = &mark;
  std::map<Tag, Changes::OfWeld> repainted;
  std::vector<Changes::OfWeld> others;
  for (std::uint32_t at = 0; at < now.marks.size(); ++at) {
    const Mark& mark = now.marks[at];
    const Mark* old = outdated[mark.fixed.index];
    if (old == nullptr || !old->is(project.plan->string.welds[at]) ||
        (old->figures && !old->was_missing && outdates(report.welds[at], *old->figures))) {
      repainted[mark.tag].now = at;
      continue;
    }
    if (mark.was_missing != old->was_missing)
      others.push_back({mark.was_missing ? withdrawn : released, mark.tag, *old, at});
    outdated[mark.fixed.index] = nullptr;
  }
  for (const Mark& mark : was.marks)
    if (outdated[mark.fixed.index] != nullptr) repainted[mark.tag].was = mark;
  for (const auto& [tag, change] : repainted)
    changes.welds.push_back({!change.was  ? added
                             : change.now ? changed
                                          : removed,
                             tag, change.was, change.now});
  std::ranges::stable_sort(others, {}, &Changes::OfWeld::kind);
  changes.welds.insert(changes.welds.end(), others.begin(), others.end());

  std::vector<std::optional<std::uint32_t>> stalks(project.lot().pipes());
  for (const auto& [pipe, stalk] : was.stalks) stalks[pipe] = stalk;
  for (const auto& [pipe, stalk] : now.stalks)
    if (const auto old = std::exchange(stalks[pipe], std::nullopt); old != stalk)
      changes.pipes.push_back({pipe, old, stalk});
  for (Pipe pipe = 0; pipe < stalks.size(); ++pipe)
    if (stalks[pipe]) changes.pipes.push_back({pipe, stalks[pipe]});
  std::erase_if(changes.pipes, [&](const Changes::OfPipe& own) { return project.lot().is_item(own.pipe); });
  return changes;
}

Changes changes_by_last_issue(const Report& report) {
  const Project& project = report.project;
  const std::vector<Revision>& revisions = *project.ledger.revisions;
  const Revision* before = revisions.size() > 1 ? &revisions[revisions.size() - 2] : nullptr;
  Changes changes = changes_between(before != nullptr ? before->issued : *project.ledger.first_marks, report);
  changes.since = before;
  return changes;
}

}  // namespace pipefit
