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

std::uint32_t find_weld(const String& string, std::string_view text) {
  const std::string name = Value{"a weld", text}.line();
  const bool says_tag = name.starts_with('t') || name.starts_with('T');
  const std::optional<Tag> tag = Tag::parse(name.substr(says_tag ? 1 : 0));
  const bool is_number = tag && tag->suffix == 0 && !says_tag;
  if (is_number && tag->number >= 1 && tag->number <= string.welds.size()) return tag->number - 1;
  const auto found =
      tag && !is_number ? std::ranges::find(string.welds, *tag, &Weld::tag) : string.welds.end();
  if (found == string.welds.end())
    throw InputError(
        fmt::format("there is no weld {}: give a number from 1 to {}, or a tag such as 47A or t47",
                    quote(text), string.welds.size()));
  return static_cast<std::uint32_t>(found - string.welds.begin());
}

std::vector<std::uint32_t> find_welds(const String& string, std::string_view list) {
  std::vector<std::uint32_t> welds;
  for (std::optional<Value> rest = Value{"welds", list}; rest; rest = rest->split(',').second) {
    const Value range = rest->split(',').first;
    const auto [from, to] = range.split('-');
    const std::uint32_t first = find_weld(string, from.text);
    const std::uint32_t last = to ? find_weld(string, to->text) : first;
    if (last < first) throw InputError(fmt::format("the welds {} must run upwards", quote(range.text)));
    for (std::uint32_t weld = first; weld <= last; ++weld) welds.push_back(weld);
  }
  return welds;
}

std::string weld_name(std::size_t weld, Tag tag) {
  const std::string number = std::to_string(weld + 1);
  return tag.text() == number ? number : fmt::format("{} (tag {})", number, tag.text());
}

}  // namespace pipefit
