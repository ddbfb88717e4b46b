#include "io/scan/zone_file.hpp"

#include <fmt/format.h>

#include <cmath>

#include "io/scan/scan_file.hpp"
#include "io/table/doubts.hpp"
#include "io/table/lengths.hpp"
#include "text/phrases.hpp"

namespace pipefit {
namespace {

constexpr Plausible zone_limit{1, 0.07, 10, "limit limits"};

Role likeness_in_zones(const Column& column, const ColumnCells& cells) {
  return cells.is_numeric() && mentions(column.name, "limit hilo lo tolerance allowed allowable")
             ? Role::limit
             : Role::other;
}

/// Without one they are weld numbers, unless their name says otherwise.
void settle_unit_of_places(Table& table) {
  Header& header = table.header();
  const std::size_t place = *header.find(Role::from);
  Column& from = header.columns[place];
  if (from.scale || header.columns[*header.find(Role::to)].scale || table.unit_column() ||
      mentions(from.name, "weld"))
    return;
  if (const auto titled = table.unit_in_title("place places position distance chainage from zone zones");
      titled >= foot_mm)
    from.scale = titled;
  if (from.scale || !mentions(from.name, "kp chainage station distance") ||
      !ColumnCells(table.first_rows(Zone::most), place).is_numeric())
    return;
  Doubt doubt{place, "is a distance, and has no unit"};
  for (const double scale : {metre_mm, 1e6, foot_mm})
    doubt.remedies.push_back(
        {reading_in(scale), "columns",
         spelt(std::array{header.choice_of("from", place, unit_name(scale, Measure::length))})});
  table.refuse({doubt});
}

Zone zone_in(Row row, const Table& table, const Lengths& limits, NumberParser& numbers) {
  const Header& header = table.header();
  const std::size_t limit_at = limits.places().front();
  const auto refuse = [&](std::size_t place) {
    return InputError(
        fmt::format("{} under {} is not a number", quote(field(row, place)), header.title_of(place)));
  };
  // A row's unit is that of its places, unless it is too small for them.
  const bool has_unit = !text_in(row, table.unit_column()).empty();
  const bool is_of_places =
      has_unit && unit_scale(row[*table.unit_column()], Measure::length).value_or(foot_mm) >= foot_mm;
  // A place's number, and the scale of its own unit, its row's or its column's.
  const auto figure = [&](Role role) -> std::pair<double, std::optional<double>> {
    const std::size_t place = *header.find(role);
    if (const auto mm = with_own_unit(field(row, place), Measure::length, numbers)) {
      const std::string_view text = row[place];
      const double scale =
          unit_scale(text.substr(text.find_last_of("0123456789") + 1), Measure::length).value_or(1);
      return {*mm / scale, scale};
    }
    if (!is_number(field(row, place))) throw refuse(place);
    return {*numbers.parse<double>(row[place]),
            is_of_places ? unit_of_row(table, row, place) : header.columns[place].scale};
  };
  const auto [from, from_scale] = figure(Role::from);
  const auto [to, to_scale] = figure(Role::to);
  const std::optional<double> limit =
      has_unit && !is_of_places && is_number(field(row, limit_at))
          ? *numbers.parse<double>(row[limit_at]) * *unit_of_row(table, row, limit_at)
          : limits.mm(row, numbers);
  if (!limit) throw refuse(limit_at);
  // Either place's unit holds for the other too. Without one, they are weld numbers.
  const auto place = [](double value, std::optional<double> scale) {
    return scale ? std::round(value * *scale * 1e3) / 1e6 : value;
  };
  Zone zone{place(from, from_scale ? from_scale : to_scale), place(to, to_scale ? to_scale : from_scale),
            from_scale || to_scale, static_cast<float>(*limit), text_in(row, header.find(Role::zone))};
  zone.check();
  return zone;
}

}  // namespace

bool find_zones_header(Table& table) {
  return table.find_header(std::array<Wanted, 1>{[](const Header& header) {
    return header.has(Role::from) && header.has(Role::to) && header.has(Role::limit);
  }});
}

std::vector<Zone> read_zones(const std::filesystem::path& path, const ScanOptions& options) {
  // The sheet may be that of the scans.
  Table table(path, TableKind::zones, {options.encoding, options.sheet, true, options.columns});
  if (!find_zones_header(table))
    throw InputError(
        fmt::format("{}: zones need the columns from, to and limit_mm, but {}. Name others as in --columns "
                    "from=1,to=2,limit=3",
                    table.name(), table.describe_start()),
        "zones");
  refuse_doubtful_columns(table, table.first_rows(Zone::most), likeness_in_zones);
  settle_unit_of_places(table);
  const Lengths limits(table, Role::limit, table.unit_column() ? Plausible{1, 0, 10} : zone_limit);
  std::vector<Zone> zones;
  NumberParser numbers;
  for (Row row = table.next(); !row.empty(); row = table.next())
    table.located([&] {
      table.check_width(row);
      if (zones.size() == Zone::most)
        throw InputError(fmt::format("there may be at most {} zones", Zone::most));
      zones.push_back(zone_in(row, table, limits, numbers));
    });
  if (zones.empty()) throw InputError(table.where() + ": there are no zones below the header", "zones");
  return zones;
}

}  // namespace pipefit
