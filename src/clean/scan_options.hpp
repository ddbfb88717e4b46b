#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/angle.hpp"
#include "core/end.hpp"
#include "core/names.hpp"

namespace pipefit {

enum class Unit { mm, in, m, um, cm };
/// The ends whose angles rise clockwise for someone standing in front of them.
enum class Clockwise { none, north, south, both };

inline constexpr std::array<std::string_view, 5> unit_names{"mm", "in", "m", "um", "cm"};
inline constexpr std::array<std::string_view, 4> clockwise_names{"none", "north", "south", "both"};

inline bool is_clockwise(Clockwise ends, Side side) {
  return ends == Clockwise::both || ends == (side == Side::north ? Clockwise::north : Clockwise::south);
}

/// How scans are read and cleaned; docs/scans.md gives the rules.
struct ScanOptions {
  // Reading. These act on files, so a Survey has them built in.
  std::optional<Unit> units;                  ///< Overrules the headers.
  std::optional<Clockwise> clockwise;         ///< Without it, as the points show, or the default.
  std::filesystem::path tally;                ///< Empty for none.
  std::string encoding;                       ///< An iconv name; empty for UTF-8.
  std::string sheet;                          ///< Of workbooks; empty for the only one that fits.
  std::string columns;                        ///< As parse_column_choices() reads them.
  std::optional<double> nominal_diameter_mm;  ///< With it, radii may be deviations.
  std::optional<double> depth_mm;             ///< Of the section of a tube, below its face.

  std::vector<std::string> status_ok, status_hold;  ///< A yard's own words in its tally.
  std::vector<std::string>
      accepted;  ///< Ends such as P7:N, or "all", that are used though they are in doubt.

  // Cleaning. These act on a Survey, and may change later.
  bool as_measured = false;
  std::optional<std::uint32_t> points;
  std::optional<double> filter_upr;  ///< The roundness filter's cut-off, in undulations per revolution.
  bool skip_bad = false;
  Angle ignore_bead;                    ///< The width about the seam. A length lies in each end's bore.
  std::optional<double> pipe_length_m;  ///< Of the pipes that no tally gives one.

  // Projects do not store the rest, which follows from other settings.
  std::optional<Unit> default_unit;  ///< Where neither `units` nor the file gives one.
  std::optional<Clockwise> default_clockwise =
      Clockwise::none;           ///< Nothing if earlier ends in 3-D faced both ways.
  bool sheet_is_shared = false;  ///< It may be meant for another workbook.
  float scan_error_mm = 0;       ///< What every weld is allowed for detail that its profiles lack.
  bool seams_on_datum = false;
  std::vector<std::string> items;  ///< The names of the end items, which need only one scan.

  friend bool operator==(const ScanOptions&, const ScanOptions&) = default;
};

inline std::string_view name_of(Unit unit) {
  return name_in(unit_names, unit);
}

inline std::string_view name_of(Clockwise ends) {
  return name_in(clockwise_names, ends);
}

/// Throws InputError, listing the units.
inline Unit parse_unit(std::string_view name) {
  return parse_name<Unit>(name, unit_names, "unit");
}

/// Throws InputError, listing the choices.
inline Clockwise parse_clockwise(std::string_view name) {
  return parse_name<Clockwise>(name, clockwise_names, "set of clockwise ends");
}

}  // namespace pipefit
