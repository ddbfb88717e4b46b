#include "io/scan/readings_file.hpp"

#include <fmt/format.h>

#include <cmath>

#include "io/scan/scan_file.hpp"
#include "text/phrases.hpp"

namespace pipefit {
namespace {

struct ReadingColumns {
  explicit ReadingColumns(const Header& header)
      : tag(column_named(header.columns, {"tag", "weldtag"})),
        weld(column_named(header.columns, {"weld", "weldno", "weldnr", "weldnumber", "weldid"})),
        degrees(column_named(header.columns, {"atdeg", "atdegrees", "angle", "angledeg", "positiondeg"})),
        clock(column_named(header.columns, {"clock", "oclock", "atclock", "clockposition", "positionclock"})),
        welder(column_named(header.columns, {"welder", "welders", "welderid", "weldername", "welderno"})),
        date(column_named(header.columns, {"date", "welddate", "datewelded"})),
        // A plan or a log has predictions too.
        is_plan(column_named(header.columns, {"fixedpipe"}) && !length_column(header.columns, {"measured"})),
        hilo(length_column(header.columns,
                           {"measured", "measuredhilo", "asbuilt", "hilo", "highlow", "reading"})),
        tape(column_named(header.columns, {"at"}) ? std::nullopt : length_column(header.columns, {"at"})),
        mark(column_named(header.columns, {"mark"}) ? std::nullopt
                                                    : length_column(header.columns, {"mark"})) {}

  std::optional<std::size_t> tag, weld, degrees, clock, welder, date;
  bool is_plan;
  std::optional<Column::Scaled> hilo, tape, mark;
};

class ReadingRows {
 public:
  explicit ReadingRows(const Header& header) : header_(header), columns_(header) {}

  /// Nothing for a weld that is listed and not gauged yet.
  std::optional<WrittenReading> read(Row row) {
    const std::string tag = text_in(row, columns_.tag);
    const std::optional<double> hilo = length(row, columns_.hilo);
    WrittenReading reading{.weld = tag.empty() ? text_in(row, columns_.weld) : tag,
                           .hilo_mm = static_cast<float>(hilo.value_or(0)),
                           .at_deg = angle(row, columns_.degrees),
                           .at_mm = length(row, columns_.tape),
                           .mark_mm = length(row, columns_.mark),
                           .welder = text_in(row, columns_.welder),
                           .date = text_in(row, columns_.date)};
    if (const auto clock = angle(row, columns_.clock)) {
      if (reading.at_deg && std::abs(std::remainder(*reading.at_deg - *clock, 360)) > 15)
        throw InputError("its angle and its clock time are different places: give one");
      reading.at_deg = reading.at_deg.value_or(*clock);
    }
    if (!hilo) return std::nullopt;
    if (reading.weld.empty()) throw InputError("the reading names no weld: give it on every row");
    return reading;
  }

 private:
  [[noreturn]] void refuse(Row row, std::size_t column, std::string_view fault) const {
    throw InputError(
        fmt::format("{} under {} {}", quote(field(row, column)), quote(header_.columns[column].name), fault));
  }

  std::optional<double> length(Row row, const std::optional<Column::Scaled>& column) {
    if (!column) return std::nullopt;
    const std::string_view text = field(row, column->place);
    if (const auto own = with_own_unit(text, Role::radius, numbers_)) return own;
    const std::optional<double> value = numbers_.parse<double>(text);
    if (!value) refuse(row, column->place, "is not a number");
    return std::isnan(*value) ? std::nullopt : std::optional(*value * column->scale);
  }

  std::optional<double> angle(Row row, std::optional<std::size_t> column) const {
    if (!column) return std::nullopt;
    const std::optional<double> value = parse_angle_or_clock(field(row, *column), column == columns_.clock);
    if (!value) refuse(row, *column, "is neither degrees up to 360 nor a clock time such as 8:30");
    return std::isnan(*value) ? std::nullopt : value;
  }

  const Header& header_;
  ReadingColumns columns_;
  NumberParser numbers_;
};

}  // namespace

ReadingsFile read_readings(const std::filesystem::path& path, const ScanOptions& options) {
  Table table(path, table_options(options));
  ReadingsFile file{table.name()};
  if (!table.find_header(std::array<Wanted, 1>{[](const Header& header) {
                           const ReadingColumns columns(header);
                           return (columns.tag || columns.weld) && columns.hilo;
                         }},
                         parse_column_choices(options.columns, reading_uses)))
    throw InputError(fmt::format(
        "{}: readings need the columns weld and hilo_mm, but {}. Name others as in --columns weld=1,hilo=2",
        file.name, table.describe_start()));
  if (ReadingColumns(table.header()).is_plan)
    throw InputError(fmt::format(
        "{} is a plan, whose hilo_mm is predicted: put the readings in a column measured_mm", file.name));
  for (const std::string_view word : {"at", "mark", "markdeg", "position"})
    if (const auto column = column_named(table.header().columns, {word});
        column && !column_named(table.header().columns, {"fixedpipe"}))
      file.notes.push_back(fmt::format(
          "the column {} of {} was ignored: places are at_deg, at_mm or clock, and a landing is mark_mm",
          quote(table.header().columns[*column].name), file.name));
  std::size_t empty = 0;
  Row row = table.next();  // It may bring the header's units.
  for (ReadingRows rows(table.header()); !row.empty(); row = table.next())
    table.located([&] {
      table.check_width(row);
      if (file.readings.size() == most_readings)
        throw InputError(fmt::format("there may be at most {} readings", most_readings));
      if (auto reading = rows.read(row))
        file.readings.emplace_back(std::move(*reading)).where = table.where();
      else
        ++empty;
    });
  if (file.readings.empty()) throw InputError(table.where() + ": there are no readings below the header");
  if (empty > 0)
    file.notes.push_back(
        fmt::format("passed over {} of {} with no reading", counted(empty, "row"), file.name));
  std::ranges::move(table.notes(), std::back_inserter(file.notes));
  file.sha256 = table.source().sha256();
  return file;
}

}  // namespace pipefit
