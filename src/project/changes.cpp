#include "project/changes.hpp"

#include <algorithm>
#include <cmath>
#include <map>

namespace pipefit {

Changes changes_between(const Issued& was, const Plan& now) {
  if (was == now.as_issued()) return {};
  Changes changes{.first_seam_moved =
                      std::abs(signed_degrees(was.first_seam_deg - now.first_seam_deg)) > 1e-3};
  std::map<End, Mark> dead;
  for (const Mark& mark : was.marks) dead[mark.fixed] = mark;
  std::map<Tag, Changes::OfWeld> welds;
  for (std::uint32_t at = 0; at < now.welds.size(); ++at) {
    const Weld& weld = now.welds[at];
    const auto old = dead.find(weld.fixed);
    if (old == dead.end() || !old->second.is(weld)) {
      welds[now.tag_at(at)].now = at;
      continue;
    }
    if (weld.awaiting_scan != old->second.was_missing)
      (weld.awaiting_scan ? changes.suspended : changes.resumed).push_back(at);
    dead.erase(old);
  }
  for (const auto& [fixed, mark] : dead) welds[mark.tag].was = mark;
  for (const auto& [tag, change] : welds) changes.welds.push_back({tag, change.was, change.now});

  std::map<Pipe, std::uint32_t> gone(was.stalks.begin(), was.stalks.end());
  for (const auto& [pipe, stalk] : now.as_issued().stalks) {
    const auto old = gone.extract(pipe);
    if (!old || old.mapped() != stalk)
      changes.pipes.push_back({pipe, old ? std::optional(old.mapped()) : std::nullopt, stalk});
  }
  for (const auto& [pipe, stalk] : gone) changes.pipes.push_back({pipe, stalk});
  return changes;
}

Changes changes_of(const Project& project) {
  Changes changes = changes_between(project.baseline(), *project.plan);
  changes.since = project.revision();
  return changes;
}

Changes changes_by_last_issue(const Project& project) {
  const std::vector<Revision>& revisions = project.journal->revisions;
  const Revision* before = revisions.size() > 1 ? &revisions[revisions.size() - 2] : nullptr;
  Changes changes =
      changes_between(before != nullptr ? before->issued : project.plan->painted, *project.plan);
  changes.since = before;
  return changes;
}

}  // namespace pipefit
