#include "io/table/units.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <span>

#include "text/phrases.hpp"

namespace pipefit {
namespace {

struct UnitWords {
  double scale;
  std::array<std::string_view, 7> words;  ///< Its symbol, its name, and other spellings.
};

constexpr auto length_units = std::to_array<UnitWords>({
    {1, {"mm", "millimetres", "millimeters", "millimetre", "millimeter"}},
    {10, {"cm", "centimetres", "centimeters"}},
    {metre_mm, {"m", "metres", "meters", "metre", "meter", "mtr", "mtrs"}},
    {1e6, {"km", "kilometres", "kilometers"}},
    {0.001, {"um", "microns", "micron", "micrometres", "micrometers"}},
    {inch_mm, {"in", "inches", "inch", "ins", "zoll", "′′", "”"}},
    {foot_mm, {"ft", "feet", "foot", "lf", "pies", "′", "’"}},
    {inch_mm / 1000, {"thou", "thousandths", "mil", "mils"}},
    {inch_mm / 16, {"16ths", "16ths"}},
    {inch_mm / 32, {"32nds", "32nds"}},
    {inch_mm / 64, {"64ths", "64ths"}},
    {3 * foot_mm, {"yd", "yds", "yards"}},
    {5280 * foot_mm, {"mi", "miles"}},
});
/// A spreadsheet keeps a time as a share of a day.
constexpr auto angle_units = std::to_array<UnitWords>({
    {1, {"deg", "degree", "degrees"}},
    {180 / std::numbers::pi, {"rad", "radian", "radians"}},
    {0.9, {"gon"}},
    {clock_hour_deg, {"clock", "oclock", "o’clock", "hhmm", "hmm", "hours", "hrs"}},
    {24 * clock_hour_deg, {"days"}},
});

std::span<const UnitWords> units_of(Measure measure) {
  if (measure == Measure::text) return {};
  return measure == Measure::angle ? std::span<const UnitWords>(angle_units) : length_units;
}

}  // namespace

std::optional<double> unit_scale(std::string_view unit, Measure measure) {
  std::string word = keyword(unit);
  if (word.empty() && unit.find('\'') != std::string_view::npos)
    word = unit.find("''") != std::string_view::npos ? "in" : "ft";
  for (const auto& [scale, words] : units_of(measure))
    if (!word.empty() && std::ranges::count(words, word) > 0) return scale;
  return std::nullopt;
}

std::optional<double> trailing_unit(std::string_view name, Measure measure) {
  name = name.substr(0, name.find_last_not_of(")] ") + 1);
  const std::size_t bracket = name.find_last_of("([");
  std::string_view inside = bracket == std::string_view::npos ? "" : name.substr(bracket + 1);
  if (inside.starts_with('x')) inside.remove_prefix(1);
  if (NumberParser numbers; inside.starts_with('0') || inside.starts_with("1/"))
    return with_own_unit(inside, measure, numbers);
  return unit_scale(name.substr(name.find_last_of("([_/, \n") + 1), measure);
}

std::string_view unit_name(double scale, Measure measure) {
  const auto units = units_of(measure);
  const auto found = std::ranges::find(units, scale, &UnitWords::scale);
  return found != units.end() ? found->words.front() : "";
}

std::string reading_in(double scale) {
  const auto found = std::ranges::find(length_units, scale, &UnitWords::scale);
  return "read it in " + std::string(found != length_units.end() ? found->words[1] : "that unit");
}

std::optional<double> figure_or_fraction(std::string_view cell, NumberParser& numbers) {
  const std::size_t slash = cell.find('/');
  if (slash == std::string_view::npos || !is_number(cell.substr(slash + 1)))
    return numbers.parse<double>(cell);
  if (cell.find_first_of(".,") != std::string_view::npos) return std::nullopt;  // It parts two figures.
  const std::size_t top = cell.find_last_of(" -", slash) + 1;
  const auto part = [&](std::size_t from, std::size_t to) {
    return numbers.parse<double>(cell.substr(from, to - from)).value_or(NAN);
  };
  const double share = part(top, slash) / part(slash + 1, cell.size());
  const double sum = (top > 0 ? part(0, top - 1) : 0) + share;
  return share < 1 && std::isfinite(sum) ? std::optional(sum) : std::nullopt;
}

std::optional<double> with_own_unit(std::string_view cell, Measure measure, NumberParser& numbers) {
  std::optional<double> sum;
  // A second figure is the inches after the feet.
  for (double last_scale = 0; !cell.empty();) {
    const std::size_t unit = std::min(cell.find_first_not_of("0123456789.,+-/ "), cell.size());
    const std::size_t next = std::min(cell.find_first_of("0123456789", unit), cell.size());
    const auto scale = unit_scale(cell.substr(unit, next - unit), measure);
    if (!scale || (sum && (last_scale != foot_mm || *scale != inch_mm))) return std::nullopt;
    const double figure = figure_or_fraction(cell.substr(0, unit), numbers).value_or(NAN);
    if (std::isnan(figure)) return std::nullopt;
    sum = sum.value_or(0) + figure * *scale;
    last_scale = *scale;
    cell.remove_prefix(next);
  }
  return sum;
}

std::optional<double> angle_in(std::string_view cell, std::optional<double> scale) {
  NumberParser numbers;
  const bool is_clock = scale == clock_hour_deg;
  // On a clock, 3.30 is half past three.
  std::string text(cell);
  if (is_clock && (text.ends_with(".15") || text.ends_with(".30") || text.ends_with(".45")))
    text[text.size() - 3] = ':';
  if (std::abs(scale.value_or(1)) == 1 || is_clock || !is_number(cell))
    if (const auto degrees = parse_angle_or_clock(text, is_clock))
      return scale == -1 && cell.find(':') == std::string_view::npos ? std::fmod(720 - *degrees, 360)
                                                                     : *degrees;
  const auto degrees = is_number(cell) ? std::optional(*numbers.parse<double>(cell) * scale.value_or(1))
                                       : with_own_unit(cell, Measure::angle, numbers);
  return degrees && std::abs(*degrees) <= 361 ? std::optional(std::fmod(*degrees + 720, 360)) : std::nullopt;
}

}  // namespace pipefit
