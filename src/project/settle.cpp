#include "project/settle.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "core/errors.hpp"
#include "project/machining.hpp"

namespace pipefit {
namespace {

void mark_void_ends(Project& project) {
  Plan& plan = *project.plan;
  for (Weld& weld : plan.welds) weld.awaiting_scan = project.awaits_scan(weld);
  plan.unscanned.clear();
  for (const Pipe pipe : plan.spares) {
    if (std::ranges::none_of(project.surveyed(pipe).scans, &Scan::is_void)) continue;
    plan.unscanned.push_back(pipe);
    if (std::ranges::count(plan.returned, pipe) == 0) plan.returned.push_back(pipe);
  }
}

void mark_gauged_welds(Project& project) {
  Plan& plan = *project.plan;
  if (project.journal->readings.empty()) return;
  std::vector<std::size_t> places(project.lot().ends(), plan.welds.size());
  for (std::size_t at = 0; at < plan.welds.size(); ++at) places[plan.welds[at].fixed.index] = at;
  std::vector<bool> made = plan.made();
  for (const Reading& reading : project.journal->readings) {
    if (reading.is_cut_out) continue;
    const std::size_t at = places[reading.fixed.index];
    if (at == made.size() || plan.welds[at].loose != reading.loose || plan.welds[at].fit.step != reading.step)
      throw InputError(fmt::format("that would take back the weld of {} to {}, which has readings",
                                   project.lot().label(reading.fixed), project.lot().label(reading.loose)));
    made[at] = true;
  }
  plan.set_made(made);
}

}  // namespace

void settle(Project& project) {
  Plan& plan = *project.plan;
  apply_cuts(project);
  mark_void_ends(project);
  mark_gauged_welds(project);
  std::vector<const Mark*> held(project.lot().ends());
  for (const Mark& mark : project.baseline().marks) held[mark.fixed.index] = &mark;
  for (std::size_t at = 0; at < plan.welds.size(); ++at) {
    Weld& weld = plan.welds[at];
    weld.changed = held[weld.fixed.index] == nullptr || !held[weld.fixed.index]->is(weld);
    if (!plan.is_made(at)) weld.made_under.reset();
    if (plan.is_made(at) && !weld.made_under) weld.made_under = project.journal->revisions.size();
  }
}

void inherit_tags(Project& project, const Issued& previous) {
  Plan& plan = *project.plan;
  std::set<Tag> taken;
  for (std::size_t at = 0; at < plan.welds.size(); ++at)
    if (!plan.is_made(at) || !taken.insert(plan.welds[at].tag).second) plan.welds[at].tag = {};
  const auto inherit = [&](const Issued& from, const auto& key_of) {
    std::map<std::pair<End, End>, Tag> tags;
    for (const Mark& mark : from.marks) tags[key_of(mark)] = mark.tag;
    for (Weld& weld : plan.welds)
      if (const auto found = tags.find(key_of(weld));
          !weld.tag.is_set() && found != tags.end() && taken.insert(found->second).second)
        weld.tag = found->second;
  };
  const std::array sources{&project.baseline(), &previous};
  for (const Issued* from : sources)
    inherit(*from, [](const auto& weld) { return std::pair<End, End>(std::minmax(weld.fixed, weld.loose)); });
  for (const Issued* from : sources)
    inherit(*from, [](const auto& weld) { return std::pair(weld.fixed, End{}); });
  for (const Issued* from : sources)
    inherit(*from, [](const auto& weld) { return std::pair(weld.loose, End{}); });

  // A tag that has been on paper is never used for another weld.
  for (const Issued* from : sources)
    for (const Mark& mark : from->marks) taken.insert(mark.tag);
  for (const Revision& revision : project.journal->revisions)
    for (const Mark& mark : revision.issued.marks) taken.insert(mark.tag);
  Tag before;
  for (Weld& weld : plan.welds) {
    for (Tag next{before.number, before.suffix + 1}; !weld.tag.is_set(); ++next.suffix)
      if (taken.insert(next).second) weld.tag = next;
    before = weld.tag;
  }
}

void renumber(Plan& plan) {
  std::map<Tag, Tag> renamed;
  std::uint32_t number = 0;
  for (Weld& weld : plan.welds) {
    const Tag old = std::exchange(weld.tag, {++number});
    renamed[old] = weld.tag;
  }
  for (Mark& mark : plan.painted.marks)
    mark.tag = renamed.contains(mark.tag) ? renamed[mark.tag] : Tag{++number};
}

void start_tags(Plan& plan) {
  plan.painted = {};
  renumber(plan);
  plan.painted = plan.as_issued();
  std::erase_if(plan.painted.marks,
                [&](const Mark& mark) { return plan.welds[mark.tag.number - 1].changed; });
}

}  // namespace pipefit
