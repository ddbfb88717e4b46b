#include "io/table/number_format.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <utility>

#include "io/table/units.hpp"
#include "io/table/workbook_parts.hpp"

namespace pipefit {
namespace {

/// In a pattern: the place of a digit that is always shown, and of one that is shown if the number has it.
constexpr char digit = '\1', optional_digit = '\2';

}  // namespace

NumberFormat::NumberFormat(std::string_view code) {
  if (constexpr std::string_view general = "General"; code.starts_with(general)) {
    code.remove_prefix(general.size());
    pattern_ = optional_digit;
  }
  for (std::size_t at = 0; at < code.size() && code[at] != ';'; ++at) {
    const char letter = code[at];
    if (letter == '"' || letter == '[') {
      const std::size_t end = std::min(code.find(letter == '"' ? '"' : ']', at + 1), code.size());
      const std::string_view inside = code.substr(at + 1, end - at - 1);
      if (letter == '"') after_ += inside;
      if (letter == '[' && inside.starts_with('$')) after_ += inside.substr(1, inside.find('-') - 1);
      has_hours_ |= letter == '[' && inside.starts_with('h');
      at = end;
    } else if (letter == '\\') {
      if (++at < code.size()) after_ += code[at];
    } else if (letter == '_' || letter == '*') {  // Room as wide as the next character, or filled with it.
      for (++at; at + 1 < code.size() && (code[at + 1] & 0xC0) == 0x80;) ++at;
    } else if (letter == '0' || letter == '#') {
      if (!has_decimals_) pattern_ += after_ + (letter == '0' ? digit : optional_digit);
      after_.clear();
    } else {
      has_decimals_ |= letter == '.' || letter == 'E' || letter == '?';
      is_date_ |= std::string_view("dDyY").find(letter) != std::string_view::npos;
      has_hours_ |= letter == 'h' || letter == 'H';
      is_time_ |= letter == ':';
      if (letter == '-' || (letter & 0x80) != 0) after_ += letter;
    }
  }
  is_time_ |= has_hours_;
}

std::string_view NumberFormat::built_in(std::uint64_t id) {
  if (id == 45 || id == 47) return "mm:ss";
  if ((id >= 18 && id <= 21) || id == 46) return "h:mm";
  // Which of the East Asian ones are dates, and which times, depends on the country.
  return (id >= 14 && id <= 22) || (id >= 27 && id <= 36) || (id >= 50 && id <= 58) ? "y-m-d h:mm" : "";
}

std::string NumberFormat::show(double value, bool counts_from_1904) const {
  using namespace std::chrono;
  constexpr double last_day = 2'958'465;
  if (is_date_ && value >= 1 && value <= last_day) {
    const year_month_day date(sys_days(counts_from_1904 ? 1904y / 1 / 1 : 1899y / 12 / 30) +
                              days(static_cast<int>(value)));
    return fmt::format("{}-{:02}-{:02}", static_cast<int>(date.year()), static_cast<unsigned>(date.month()),
                       static_cast<unsigned>(date.day()));
  }
  if ((is_date_ || is_time_) && value >= 0 && value <= last_day) {
    const bool shows_seconds = !is_date_ && !has_hours_ && value < 1.0 / 24;
    const std::int64_t parts =
        std::llround(value * 24 * 60 * (shows_seconds ? 60 : 1)) % (std::int64_t{24} * 60);
    return fmt::format("{}:{:02}", parts / 60, parts % 60);
  }
  std::string figures = number_text(value);
  const std::size_t first = pattern_.find_first_of({digit, optional_digit});
  if (const std::string before = pattern_.substr(0, first);
      unit_scale(before, Measure::length) && before.ends_with(' '))
    return figures + before;
  // Only a whole number can be a name, such as P0007 or 24-001.
  if (has_decimals_ || first == std::string::npos ||
      figures.find_first_not_of("0123456789") != std::string::npos)
    return figures + after_;
  std::string shown = pattern_;
  for (std::size_t at = shown.size(); at-- > first;) {
    if (shown[at] != digit && shown[at] != optional_digit) continue;
    const std::size_t kept = at == first || figures.empty() ? 0 : figures.size() - 1;
    shown.replace(at, 1, figures.empty() && shown[at] == digit ? "0" : figures.substr(kept));
    figures.resize(kept);
  }
  return shown + after_;
}

}  // namespace pipefit
