#include "io/scan/zone_file.hpp"

#include "io/scan/scan_file.hpp"
#include "text/phrases.hpp"

namespace pipefit {
namespace {

struct ZoneColumns {
  explicit ZoneColumns(const Header& header)
      : from(column_named(header.columns, {"from", "fromm", "fromweld"})),
        to(column_named(header.columns, {"to", "tom", "toweld"})),
        limit(column_named(header.columns, {"limitmm", "limit"})),
        name(column_named(header.columns, {"name", "zone", "zonename"})) {}

  std::optional<std::size_t> from, to, limit, name;
};

Zone zone_in(Row row, const Header& header, const ZoneColumns& columns, NumberParser& numbers) {
  const auto number = [&](std::size_t column, std::string_view unit) {
    std::string_view text = field(row, column);
    const bool has_unit = text.ends_with(unit);
    if (has_unit) text.remove_suffix(unit.size());
    const double value = numbers.parse<double>(text).value_or(NAN);
    if (std::isnan(value))
      throw InputError(fmt::format("{} under {} is not a number", quote(field(row, column)),
                                   quote(header.columns[column].name)));
    return std::pair(value, has_unit);
  };
  const auto [from, from_metres] = number(*columns.from, "m");
  const auto [to, to_metres] = number(*columns.to, "m");
  const bool in_metres = from_metres || to_metres || column_named(header.columns, {"fromm", "tom"});
  Zone zone{from, to, in_metres, static_cast<float>(number(*columns.limit, "mm").first),
            columns.name ? printable(field(row, *columns.name)) : ""};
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
  const ZoneColumns columns(table.header());
  std::vector<Zone> zones;
  NumberParser numbers;
  for (Row row = table.next(); !row.empty(); row = table.next()) {
    try {
      table.check_width(row);
      if (zones.size() == Zone::most)
        throw InputError(fmt::format("there may be at most {} zones", Zone::most));
      zones.push_back(zone_in(row, table.header(), columns, numbers));
    } catch (InputError& error) {
      error.locate(table.where());
      throw;
    }
  }
  if (zones.empty()) throw InputError(table.where() + ": there are no zones below the header", "zones");
  return zones;
}

}  // namespace pipefit
