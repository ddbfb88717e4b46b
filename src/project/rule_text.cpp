#include "project/rule_text.hpp"

#include "text/phrases.hpp"

namespace pipefit {
namespace {

/// Takes a unit off the end, if it is there.
bool strip(Value& value, std::string_view unit) {
  const bool found = value.text.ends_with(unit);
  if (found) value.text.remove_suffix(unit.size());
  while (value.text.ends_with(' ')) value.text.remove_suffix(1);
  return found;
}

}  // namespace

Angle parse_angle(Value value) {
  if (value.is_none()) return {};
  if (strip(value, "mm")) return {value.number(0, 1e5), value.number() > 0};
  if (!strip(value, "°")) strip(value, "deg");
  return {value.number(0, 180)};
}

Zone parse_zone(Value value) {
  const auto [span, rest] = value.split(':');
  auto [from, to] = span.split('-');
  if (!to || !rest)
    throw InputError(
        fmt::format("{} needs FROM-TO:MM[:NAME], such as 1-30:0.3 or 730m-1040m:0.3:touchdown, not {}",
                    value.name, quote(value.text)),
        "zone");
  auto [limit, name] = rest->split(':');
  strip(limit, "mm");
  const bool from_metres = strip(from, "m");
  const bool to_metres = strip(*to, "m");
  Zone zone{from.number(), to->number(), from_metres || to_metres, static_cast<float>(limit.positive()),
            name ? printable(name->text) : ""};
  zone.check();
  return zone;
}

Pin parse_pin(Value value) {
  const std::size_t at = value.text.rfind('@');
  if (at == std::string_view::npos || at == 0)
    throw InputError(fmt::format("{} needs PIPE@N, such as P0007@1, not {}", value.name, quote(value.text)),
                     "pin");
  return {printable(value.text.substr(0, at)), Value{value.name, value.text.substr(at + 1)}.count(1)};
}

std::string spelt(const Angle& angle) {
  return fmt::format("{}{}", angle.value, angle.is_length ? "mm" : "");
}

std::string spelt(const Zone& zone) {
  return fmt::format("{}:{}{}{}", zone.span(), zone.limit_mm, zone.name.empty() ? "" : ":", zone.name);
}

std::string in_a_line(std::string lines) {
  for (std::size_t at = lines.find('\n'); at != std::string::npos; at = lines.find('\n', at))
    lines.replace(at, 1, ", ");
  return lines;
}

std::string spelt(const Pin& pin) {
  return fmt::format("{}@{}", pin.pipe, pin.place);
}

}  // namespace pipefit
