#include "workflow/naming.hpp"

#include <algorithm>

#include "io/table/cells.hpp"
#include "project/value.hpp"
#include "text/phrases.hpp"

namespace pipefit {

Pipe find_pipe(const Lot& lot, std::string_view name) {
  auto pipe = lot.find(name);
  if (!pipe) pipe = lot.find(parse_pipe_name(name));
  if (!pipe) throw InputError(fmt::format("there is no pipe {} in this lot", quote(name)));
  return *pipe;
}

End find_end(const Lot& lot, std::string_view pipe, std::string_view side) {
  const auto parsed = parse_side(side);
  if (!parsed) throw InputError(fmt::format("an end is N or S, not {}", quote(side)));
  return End::of(find_pipe(lot, pipe), *parsed);
}

std::uint32_t find_weld(const Project& project, std::string_view text) {
  const std::vector<Weld>& welds = project.plan->string.welds;
  const std::string name = Value{"a weld", text}.line();
  const bool says_tag = name.starts_with('t') || name.starts_with('T');
  const bool says_number = name.starts_with('n') || name.starts_with('N') || name.starts_with('#');
  const std::optional<Tag> tag = Tag::parse(name.substr(says_tag || says_number ? 1 : 0));
  if (const auto aside = std::ranges::find(project.ledger.aside, tag.value_or(Tag{}), &Weld::tag);
      !says_number && aside != project.ledger.aside.end())
    throw InputError(fmt::format("weld {} is set aside with its section: --restore {} first",
                                 aside->tag.text(), project.lot().names[aside->fixed.pipe()]));
  const auto tagged = tag && !says_number ? std::ranges::find(welds, *tag, &Weld::tag) : welds.end();
  const bool is_number =
      tag && !says_tag && tag->suffix == 0 && tag->number >= 1 && tag->number <= welds.size();
  if (!is_number && tagged == welds.end())
    throw InputError(
        fmt::format("there is no weld {}: give a tag, such as t47 or 47A, or a running number from n1 to n{}",
                    quote(text), welds.size()));
  if (!is_number) return static_cast<std::uint32_t>(tagged - welds.begin());
  const Tag numbered = welds[tag->number - 1].tag;
  if (says_number || numbered == *tag) return tag->number - 1;
  if (tagged != welds.end())
    throw InputError(
        fmt::format("{0} is one weld's tag and another's running number: write t{0} for the weld that the "
                    "papers call {0}, or n{0} for the one that they call {1}",
                    name, numbered.text()));
  if (std::ranges::any_of(*project.ledger.revisions, [&](const Revision& revision) {
        return std::ranges::count(revision.issued.marks, *tag, &Mark::tag) > 0;
      }))
    throw InputError(
        fmt::format("the weld with the tag {0} has been removed: write n{0} for the running number, which "
                    "the papers call {1}",
                    name, numbered.text()));
  return tag->number - 1;
}

std::vector<std::uint32_t> find_welds(const Project& project, std::string_view list) {
  std::vector<std::uint32_t> welds;
  for (std::optional<Value> rest = Value{"welds", list}; rest; rest = rest->split(',').second) {
    const Value range = rest->split(',').first;
    const auto [from, to] = range.split('-');
    const std::uint32_t first = find_weld(project, from.text);
    const std::uint32_t last = to ? find_weld(project, to->text) : first;
    if (last < first) throw InputError(fmt::format("the welds {} must run upwards", quote(range.text)));
    for (std::uint32_t weld = first; weld <= last; ++weld) welds.push_back(weld);
  }
  return welds;
}

}  // namespace pipefit
