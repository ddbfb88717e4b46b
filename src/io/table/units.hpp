#pragma once

// Units, in a name or in a cell. A scale turns a figure into mm, or into counter-clockwise degrees.

#include <optional>
#include <string>
#include <string_view>

#include "io/table/cells.hpp"

namespace pipefit {

enum class Measure { text, length, angle };

inline constexpr double inch_mm = 25.4, foot_mm = 304.8, metre_mm = 1000, clock_hour_deg = -30;

std::optional<double> unit_scale(std::string_view unit, Measure measure);
/// That of a name's last word, as in "Abstand [mm]", or of a part of a unit in brackets, as in "(1/32 in)".
std::optional<double> trailing_unit(std::string_view name, Measure measure);
/// Such as "mm" for 1.
std::string_view unit_name(double scale, Measure measure);
/// Such as "read it in inches".
std::string reading_in(double scale);

/// A number, or a fraction such as "1 1/16". NaN for an empty cell.
std::optional<double> figure_or_fraction(std::string_view cell, NumberParser& numbers);
/// In mm or degrees, from a cell that has its own unit, such as "11.85 m" or "39' 6"".
std::optional<double> with_own_unit(std::string_view cell, Measure measure, NumberParser& numbers);
/// Degrees from an angle's cell, in which a plain number has `scale`. Otherwise as parse_angle_or_clock().
std::optional<double> angle_in(std::string_view cell, std::optional<double> scale);

}  // namespace pipefit
