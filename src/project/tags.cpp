#include "project/tags.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

namespace pipefit {

void inherit_tags(Project& project, const Issued& previous) {
  String& string = project.plan->string;
  std::set<Tag> taken;
  for (const Weld& weld : project.ledger.aside) taken.insert(weld.tag);
  for (Weld& weld : string.welds)
    if (!project.ledger.is_made(weld) || !taken.insert(weld.tag).second) weld.tag = {};
  const auto inherit = [&](const Issued& from, const auto& key_of) {
    std::map<std::pair<End, End>, Tag> tags;
    for (const Mark& mark : from.marks) tags[key_of(mark)] = mark.tag;
    for (Weld& weld : string.welds)
      if (const auto found = tags.find(key_of(weld));
          !weld.tag.is_set() && found != tags.end() && taken.insert(found->second).second)
        weld.tag = found->second;
  };
  const std::array sources{&project.ledger.crew_holds(), &previous};
  for (const Issued* from : sources)
    inherit(*from, [](const auto& weld) { return std::pair<End, End>(std::minmax(weld.fixed, weld.loose)); });
  for (const Issued* from : sources)
    inherit(*from, [](const auto& weld) { return std::pair(weld.fixed, End{}); });
  for (const Issued* from : sources)
    inherit(*from, [](const auto& weld) { return std::pair(weld.loose, End{}); });

  // A tag that has been on paper is never used for another weld.
  for (const Issued* from : sources)
    for (const Mark& mark : from->marks) taken.insert(mark.tag);
  for (const Revision& revision : *project.ledger.revisions)
    for (const Mark& mark : revision.issued.marks) taken.insert(mark.tag);
  Tag before;
  for (Weld& weld : string.welds) {
    for (Tag next{before.number, before.suffix + 1}; !weld.tag.is_set(); ++next.suffix)
      if (taken.insert(next).second) weld.tag = next;
    before = weld.tag;
  }
}

void renumber(Project& project) {
  String& string = project.plan->string;
  std::map<Tag, Tag> renamed;
  std::uint32_t number = 0;
  for (Weld& weld : string.welds) {
    const Tag old = std::exchange(weld.tag, {++number});
    renamed[old] = weld.tag;
  }
  Issued first = *project.ledger.first_marks;
  for (Mark& mark : first.marks) mark.tag = renamed.contains(mark.tag) ? renamed[mark.tag] : Tag{++number};
  project.ledger.first_marks = std::move(first);
}

void start_tags(Project& project) {
  std::uint32_t number = 0;
  for (Weld& weld : project.plan->string.welds) weld.tag = {++number};
  project.ledger.first_marks = project.ledger.as_issued(project.plan->string);
}

}  // namespace pipefit
