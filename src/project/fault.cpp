#include "project/fault.hpp"

#include <algorithm>

namespace pipefit {

std::optional<std::string> find_string_fault(const Plan& plan, const Lot& lot) {
  const String& string = plan.string;
  if (string.welds.empty()) return "it has no welds";
  for (std::size_t at = 0; at < string.welds.size(); ++at) {
    const Weld& weld = string.welds[at];
    if (weld.fixed.index >= lot.ends() || weld.loose.index >= lot.ends() || weld.step >= lot.points)
      return fmt::format("weld {} has an end or a rotation that the lot lacks", at + 1);
    if (at > 0 && weld.fixed != string.welds[at - 1].loose.other())
      return fmt::format("weld {} does not start at the string's free end", at + 1);
    for (const std::size_t side : {0, 1})
      if (weld.cuts.at(side).pending_mm() > 0 && !lot.has_outside(weld.end(side)))
        return fmt::format("weld {} cuts an end that has no outside", at + 1);
  }
  if (string.is_ring() != plan.options.ring)
    return "it is a ring where its options ask for an open string, or the other way round";
  std::vector<bool> is_used(lot.pipes());
  for (const Pipe pipe : string.pipes()) {
    if (is_used[pipe]) return fmt::format("{} is in it twice", lot.names[pipe]);
    is_used[pipe] = true;
  }
  std::size_t covered = 0;
  for (const Stalk& stalk : string.stalks) {
    if (stalk.first != covered || stalk.count == 0) return "its stalks do not follow one another";
    covered += stalk.count;
  }
  if (covered != string.size()) return "its stalks do not add up to its string";
  if (std::ranges::any_of(plan.bound.limiting_ends, [&](End end) { return end.index >= lot.ends(); }))
    return "its bound names an end that the lot lacks";
  return std::nullopt;
}

const MadeWeld* find_lost_weld(const Project& project) {
  const String& string = project.plan->string;
  std::vector<std::size_t> places(project.scanned().ends(), string.welds.size());
  for (std::size_t at = 0; at < string.welds.size(); ++at) places[string.welds[at].fixed.index] = at;
  std::map<End, const Weld*> aside;
  for (const Weld& weld : project.ledger.aside) aside[weld.fixed] = &weld;
  for (const MadeWeld& made : project.ledger.made) {
    const std::size_t at = places[made.fixed.index];
    const auto other = aside.find(made.fixed);
    const bool is_there =
        other != aside.end()
            ? other->second->loose == made.loose && other->second->step == made.step &&
                  project.ledger.set_aside.contains(made.fixed.pipe()) &&
                  project.ledger.set_aside.contains(made.loose.pipe())
            : at < string.welds.size() && MadeWeld::of(string, at, made.revisions, made.limit_mm) == made;
    if (!is_there) return &made;
  }
  return nullptr;
}

std::optional<std::string> find_fault(const Project& project) {
  const Ledger& ledger = project.ledger;
  const Lot& lot = project.scanned();
  if (!project.plan)
    return ledger.made.empty() ? std::nullopt
                               : std::optional<std::string>("welds are made, and there is no plan");
  if (auto fault = find_string_fault(*project.plan, lot)) return fault;
  if (const MadeWeld* lost = find_lost_weld(project))
    return fmt::format("the made weld of {} to {} is not there as it was made", lot.label(lost->fixed),
                       lot.label(lost->loose));
  for (const Pipe pipe : project.plan->string.pipes())
    if (ledger.set_aside.contains(pipe))
      return fmt::format("{} is both in the string and set aside", lot.names[pipe]);
  for (const Weld& weld : ledger.aside)
    if (!ledger.is_made(weld)) return fmt::format("weld {} is set aside, and is not made", weld.tag.text());
  for (const Reading& reading : *ledger.readings)
    if (const MadeWeld* made = ledger.made_on(reading.fixed);
        reading.counts() && (made == nullptr || made->loose != reading.loose))
      return fmt::format("the weld on {} has readings, and is not made", lot.label(reading.fixed));
  return std::nullopt;
}

}  // namespace pipefit
