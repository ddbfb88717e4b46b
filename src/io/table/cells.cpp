#include "io/table/cells.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>

#include "core/errors.hpp"
#include "text/phrases.hpp"
#include "text/utf8.hpp"

namespace pipefit {
namespace {

/// Such as "a" for "End A".
std::string side_word(std::string_view text) {
  if (text == "1.0" || text == "1,0" || text == "2.0" || text == "2,0") return std::string(text.substr(0, 1));
  const std::string whole = keyword(text);
  std::string_view word = whole;
  for (const std::string_view noun : {"end", "side"}) {
    if (word.starts_with(noun)) word.remove_prefix(noun.size());
    if (word.ends_with(noun)) word.remove_suffix(noun.size());
  }
  return std::string(word);
}

constexpr glong max_name_characters = 100;

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view blanks(" \t\r\n\0", 5);
  text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
  return text.substr(0, text.find_last_not_of(blanks) + 1);
}

/// Leading apostrophes are passed over, so that adding one can always be undone.
bool looks_like_formula(std::string_view text) {
  const std::size_t first = text.find_first_not_of('\'');
  return first != std::string_view::npos && text.find_first_of("=+-@") == first;
}

template <typename Real>
std::optional<Real> plain_number(std::string_view text) {
  Real value = 0;
  const auto result = std::from_chars(text.begin(), text.end(), value);
  if (result.ec != std::errc{} || result.ptr != text.end() || std::isinf(value)) return std::nullopt;
  return value;
}

}  // namespace

std::string parse_pipe_name(std::string_view text) {
  text = trimmed(text);
  if (printable(text) != text)
    throw InputError(fmt::format("the pipe name {} holds a line break or a control character", quote(text)));
  std::string spaced;
  for_each_character(normalised(text, G_NORMALIZE_NFC), [&](gunichar character, std::string_view spelling) {
    spaced += g_unichar_isspace(character) != 0 ? " " : spelling;
  });
  std::string name(trimmed(spaced));
  if (name.starts_with('\'') && looks_like_formula(name)) name.erase(0, 1);
  if (name.empty()) throw InputError("the pipe has no name");
  if (g_utf8_strlen(name.c_str(), -1) > max_name_characters)
    throw InputError(fmt::format("the pipe name {} is over {} characters", quote(name), max_name_characters));
  return name;
}

std::optional<Side> parse_side(std::string_view text) {
  if (text.starts_with('-')) return std::nullopt;
  const std::string word = side_word(text);
  if (word == "n" || word == "north" || word == "a" || word == "1") return Side::north;
  if (word == "s" || word == "south" || word == "b" || word == "2") return Side::south;
  return std::nullopt;
}

bool is_lettered_side(std::string_view text) {
  const std::string word = side_word(text);
  return word == "a" || word == "b";
}

std::optional<double> parse_angle_or_clock(std::string_view text, bool is_clock) {
  for (const std::string_view unit : {"°", "deg", "o'clock"})
    if (text.ends_with(unit)) {
      text.remove_suffix(unit.size());
      is_clock = is_clock || unit.starts_with('o');
    }
  const std::size_t colon = text.find(':');
  const auto number = [](std::string_view digits) { return NumberParser().parse<double>(digits); };
  const auto first = number(text.substr(0, colon));
  if (colon == std::string_view::npos && (!first || std::isnan(*first))) return first;
  if (colon == std::string_view::npos && !is_clock) return std::abs(*first) <= 360 ? first : std::nullopt;
  const double hours = first.value_or(NAN);
  const double minutes =
      colon == std::string_view::npos ? 0 : number(text.substr(colon + 1, 2)).value_or(NAN);
  if (!(hours >= 0 && hours < 24 && minutes >= 0 && minutes < 60)) return std::nullopt;
  return std::fmod(720 - 30 * hours - minutes / 2, 360);
}

bool is_number(std::string_view text) {
  return text.find_first_of("0123456789") != std::string_view::npos &&
         !std::isnan(NumberParser().parse<double>(text).value_or(NAN));
}

std::string csv_field(std::string_view name) {
  const bool formula = looks_like_formula(name);
  if (!formula && name.find_first_of(",;\"") == std::string_view::npos) return std::string(name);
  std::string field = formula ? "\"'" : "\"";
  for (const char byte : name) field.append(byte == '"' ? 2 : 1, byte);
  return field + '"';
}

void NumberParser::note_mark(char mark, std::string_view text) {
  if (mark_ != 0 && mark_ != mark)
    throw InputError(
        fmt::format("{} has '{}' where earlier numbers have '{}', so one may mark thousands: use "
                    "one decimal mark throughout",
                    quote(text), mark, mark_));
  mark_ = mark;
}

template <typename Real>
std::optional<Real> NumberParser::parse(std::string_view text) {
  if (const auto value = plain_number<Real>(text)) {
    if (mark_ != '.' && text.find('.') != std::string_view::npos) note_mark('.', text);
    return value;
  }
  const std::string_view bare = trimmed(text);
  if (bare.empty()) return std::numeric_limits<Real>::quiet_NaN();
  std::string plain(bare.substr(bare.starts_with('+') ? 1 : 0));
  if (constexpr std::string_view minus = "−"; plain.starts_with(minus))
    plain.erase(0, minus.size() - 1).front() = '-';
  const std::size_t comma = plain.find(',');
  const bool decimal_comma = comma != std::string::npos && comma + 1 < plain.size();
  if (decimal_comma) plain[comma] = '.';
  if (const auto value = plain_number<Real>(plain)) {
    if (plain.find('.') != std::string::npos) note_mark(decimal_comma ? ',' : '.', text);
    return value;
  }
  const std::string word = keyword(bare);
  if (bare == "-" || word == "na" || word == "null") return std::numeric_limits<Real>::quiet_NaN();
  return std::nullopt;
}

CellFigure NumberParser::figure_in(std::string_view text) {
  if (text.empty() || text.back() < '0' || text.back() > '9') return {};
  NumberParser parser;
  const std::optional<float> value = parser.parse<float>(text);
  return {value.value_or(0), parser.mark_, value.has_value()};
}

template std::optional<float> NumberParser::parse(std::string_view);
template std::optional<double> NumberParser::parse(std::string_view);

}  // namespace pipefit
