#include "project/value.hpp"

#include <charconv>
#include <optional>

#include "text/phrases.hpp"
#include "text/utf8.hpp"

namespace pipefit {
namespace {

template <typename Number>
std::optional<Number> parse(std::string_view text) {
  if (text.starts_with('+')) text.remove_prefix(1);
  Number number{};
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
  return error == std::errc{} && end == text.end() ? std::optional(number) : std::nullopt;
}

[[noreturn]] void refuse(const Value& value, std::string_view wanted) {
  const bool comma = value.text.find(',') != std::string_view::npos;
  throw InputError(fmt::format("{} needs {}, not '{}'{}", value.name, wanted, value.text,
                               comma ? "; write numbers with a decimal point and no commas" : ""));
}

}  // namespace

double Value::number(double least, double most) const {
  const auto number = parse<double>(text);
  if (!number) refuse(*this, "a number");
  if (!(*number >= least && *number <= most))
    refuse(*this, fmt::format("a number from {:g} to {:g}", least, most));
  return *number;
}

double Value::positive() const {
  const double value = number();
  if (value < 1e-12) refuse(*this, "a number above 0");
  return value;
}

std::uint64_t Value::whole(std::uint64_t least, std::uint64_t most) const {
  const auto number = parse<std::uint64_t>(text);
  if (!number || *number < least || *number > most)
    refuse(*this, most >= std::numeric_limits<std::uint32_t>::max()
                      ? fmt::format("a whole number from {}", least)
                      : fmt::format("a whole number from {} to {}", least, most));
  return *number;
}

std::pair<Value, std::optional<Value>> Value::split(char mark) const {
  const std::size_t at = text.find(mark);
  if (at == std::string_view::npos) return {*this, std::nullopt};
  return {{name, text.substr(0, at)}, Value{name, text.substr(at + 1)}};
}

std::string Value::line() const {
  std::string words = printable(text);
  words.erase(0, words.find_first_not_of(' '));
  words.erase(words.find_last_not_of(' ') + 1);
  if (g_utf8_strlen(words.c_str(), -1) > 200)
    throw InputError(fmt::format("{} takes at most 200 characters", name));
  return words;
}

bool Value::flag() const {
  if (text != "on" && text != "off") refuse(*this, "on or off");
  return text == "on";
}

}  // namespace pipefit
