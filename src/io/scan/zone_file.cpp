#include "io/scan/zone_file.hpp"

#include <fmt/format.h>

#include <cmath>

#include "io/scan/scan_file.hpp"
#include "text/phrases.hpp"

namespace pipefit {
namespace {

struct FigureColumn {
  std::size_t place = 0;
  std::optional<double> scale;  ///< To mm, if the header gives a unit.
};

std::optional<FigureColumn> figure_column(const Header& header, std::string_view word) {
  if (const auto bare = column_named(header.columns, {word, std::string(word) + "weld"}))
    return FigureColumn{*bare, header.columns[*bare].scale};
  const auto scaled = length_column(header.columns, {word});
  return scaled ? std::optional(FigureColumn{scaled->place, scaled->scale}) : std::nullopt;
}

struct ZoneColumns {
  explicit ZoneColumns(const Header& header)
      : from(figure_column(header, "from")),
        to(figure_column(header, "to")),
        limit(figure_column(header, "limit")),
        name(column_named(header.columns, {"name", "zone", "zonename"})) {}

  std::optional<FigureColumn> from, to, limit;
  std::optional<std::size_t> name;
};

Zone zone_in(Row row, const Header& header, const ZoneColumns& columns, NumberParser& numbers) {
  // A cell's number, and the scale of its own unit or its column's.
  const auto figure = [&](FigureColumn column) {
    const std::string_view text = field(row, column.place);
    const std::size_t unit = std::min(text.find_first_not_of("0123456789.,+- "), text.size());
    const std::optional<double> own = unit_scale(text.substr(unit), Role::length);
    const std::string_view number = own ? text.substr(0, unit) : text;
    if (!is_number(number))
      throw InputError(
          fmt::format("{} under {} is not a number", quote(text), quote(header.columns[column.place].name)));
    return std::pair(*numbers.parse<double>(number), own ? own : column.scale);
  };
  const auto [from, from_scale] = figure(*columns.from);
  const auto [to, to_scale] = figure(*columns.to);
  const auto [limit, limit_scale] = figure(*columns.limit);
  // Either place's unit holds for the other too. Without one, they are weld numbers.
  const auto place = [](double value, std::optional<double> scale) {
    return scale ? std::round(value * *scale * 1e3) / 1e6 : value;
  };
  Zone zone{place(from, from_scale ? from_scale : to_scale), place(to, to_scale ? to_scale : from_scale),
            from_scale || to_scale, static_cast<float>(limit * limit_scale.value_or(1)),
            text_in(row, columns.name)};
  zone.check();
  return zone;
}

}  // namespace

std::vector<Zone> read_zones(const std::filesystem::path& path, const ScanOptions& options) {
  Table table(path, {options.encoding, options.sheet, true});  // The sheet may be that of the scans.
  if (!table.find_header(std::array<Wanted, 1>{[](const Header& header) {
        const ZoneColumns columns(header);
        return columns.from && columns.to && columns.limit;
      }}))
    throw InputError(fmt::format("{}: zones need the columns from, to and limit_mm, but {}", table.name(),
                                 table.describe_start()),
                     "zones");
  Row row = table.next();  // It may bring the header's units.
  const ZoneColumns columns(table.header());
  std::vector<Zone> zones;
  NumberParser numbers;
  for (; !row.empty(); row = table.next())
    table.located([&] {
      table.check_width(row);
      if (zones.size() == Zone::most)
        throw InputError(fmt::format("there may be at most {} zones", Zone::most));
      zones.push_back(zone_in(row, table.header(), columns, numbers));
    });
  if (zones.empty()) throw InputError(table.where() + ": there are no zones below the header", "zones");
  return zones;
}

}  // namespace pipefit
