#include "io/scan/scan_values.hpp"

#include <fmt/format.h>

#include <cmath>

#include "text/phrases.hpp"

namespace pipefit {
namespace {

/// A survey's grid reaches half round the Earth.
constexpr double largest_coordinate_mm = 2e10;
/// Within this a float resolves a micrometre. Values there are floats, as in every release.
constexpr double near_origin_mm = 8192;
constexpr double micrometre = 0.001;

/// What well-logging and laser-sensor software writes for "no reading".
bool is_dropout_code(float value) {
  return value == -999.25F || value == -524288.0F;
}

}  // namespace

float ScanValues::any_value(Row row, ScanLayout::Value place) {
  const std::string_view text = field(row, place.column);
  const Column& column = header_.columns[place.column];
  const CellFigure figure = place.column < figures_.size() ? figures_[place.column] : CellFigure{};
  const auto plain = figure.is_known ? numbers_.take(figure, text) : numbers_.parse<float>(text);
  if (plain && is_dropout_code(*plain)) return NAN;
  if (plain && place.scale == micrometre && !has_true_decimals_) watch_thousands(text, place.column);
  const bool is_angle = column.role == Role::angle;
  has_seen_unit_ |= !plain && !is_angle;
  const auto value = plain ? *plain * place.scale
                     : is_angle && text.find(':') != std::string_view::npos
                         ? angle_in(text, {})
                         : with_own_unit(text, is_angle ? Measure::angle : Measure::length, numbers_);
  const bool is_coordinate = column.role == Role::x || column.role == Role::y || column.role == Role::z;
  if (!value || std::abs(*value) > (is_coordinate ? largest_coordinate_mm : largest_value)) {
    const bool is_grouped = text.find_first_not_of("0123456789.,' -") == std::string_view::npos;
    throw InputError(fmt::format("{} under {} is {}: correct it, or empty the cell to make it a dropout",
                                 quote(text), header_.title_of(place.column),
                                 value        ? "far too large"
                                 : is_grouped ? "not a number, or has a thousands separator"
                                              : "not a finite number"));
  }
  return static_cast<float>(*value);
}

double ScanValues::coordinate(Row row, ScanLayout::Value place) {
  const float near = value(row, place);
  if (!(std::abs(near) > near_origin_mm)) return near;
  const auto plain = numbers_.parse<double>(row[place.column]);
  return plain ? *plain * place.scale
               : with_own_unit(row[place.column], Measure::length, numbers_).value_or(near);
}

void ScanValues::watch_thousands(std::string_view text, std::size_t column) {
  const std::size_t first = text.find_first_of("0123456789"), mark = text.find_first_of(".,");
  if (first == std::string_view::npos) return;
  if (mark == std::string_view::npos)
    has_whole_numbers_ = true;
  else if (mark < first || mark > first + 3 || text[first] == '0' || text.size() != mark + 4)
    has_true_decimals_ = true;
  else if (grouped_.empty())
    grouped_ = fmt::format("{} under {}", quote(text), quote(header_.columns[column].name));
}

void ScanValues::check_thousands(bool are_deviations) const {
  if (!grouped_.empty() && !has_true_decimals_ && (has_whole_numbers_ || !are_deviations))
    throw InputError(
        fmt::format(
            "{} is in µm, so its mark is probably a thousands separator: save the numbers without one{}",
            grouped_,
            has_whole_numbers_ ? "" : ", or give --units mm to read them as mm with a decimal mark"),
        "units");
}

}  // namespace pipefit
