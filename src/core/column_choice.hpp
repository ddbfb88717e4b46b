#pragma once

#include <array>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace pipefit {

/// One entry of --columns.
struct ColumnChoice {
  std::string use;     ///< One of the words below.
  std::string column;  ///< A header's name, a number from 1, or "none".
  std::string unit;    ///< Of its figures, after a colon; empty if none is given.

  /// A table may have several statuses, and a weld several readings.
  bool may_repeat() const { return use == "status" || use == "hilo" || use == "ignore"; }
  bool is_by_number() const { return column.find_first_not_of("0123456789") == std::string::npos; }
  bool is_by_name() const { return !is_by_number() && column != "none"; }
};

inline constexpr auto scan_uses = std::to_array<std::string_view>(
    {"pipe", "end", "angle", "radius", "x", "y", "z", "depth", "outside", "wall"});
inline constexpr auto tally_uses = std::to_array<std::string_view>(
    {"joint", "length", "seam", "rack", "slot", "heat", "status", "od", "wt"});
inline constexpr auto reading_uses =
    std::to_array<std::string_view>({"weld", "hilo", "clock", "welder", "date"});
inline constexpr auto zone_uses = std::to_array<std::string_view>({"from", "to", "limit"});
/// These are for whichever table has the column.
inline constexpr auto shared_uses = std::to_array<std::string_view>({"unit", "ignore"});

bool is_a_use(std::string_view word);

/// From text such as "radius=Distance,angle=2", in which a name may hold commas. A use that is given again,
/// and may not repeat, takes the later column. Throws InputError.
std::vector<ColumnChoice> parse_column_choices(std::string_view text);

/// As parse_column_choices() reads them.
std::string spelt(std::span<const ColumnChoice> choices);

}  // namespace pipefit
