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

  bool is_by_number() const { return column.find_first_not_of("0123456789") == std::string::npos; }
  bool is_by_name() const { return !is_by_number() && column != "none"; }
};

inline constexpr auto scan_uses =
    std::to_array<std::string_view>({"pipe", "end", "angle", "radius", "x", "y", "z", "outside", "wall"});
inline constexpr auto tally_uses = std::to_array<std::string_view>(
    {"joint", "length", "seam", "rack", "slot", "heat", "status", "od", "wt"});
inline constexpr auto reading_uses =
    std::to_array<std::string_view>({"weld", "hilo", "clock", "welder", "date"});

/// From text such as "radius=Distance,angle=2", in which a name may hold commas. Throws InputError.
std::vector<ColumnChoice> parse_column_choices(std::string_view text);
/// Those for one kind of table.
std::vector<ColumnChoice> parse_column_choices(std::string_view text, std::span<const std::string_view> uses);
/// As parse_column_choices() reads them.
std::string spelt(std::span<const ColumnChoice> choices);

}  // namespace pipefit
