#include "io/scan/readings_file.hpp"

#include <fmt/format.h>

#include <cmath>

#include "io/scan/scan_file.hpp"
#include "io/table/doubts.hpp"
#include "io/table/lengths.hpp"
#include "report/columns.hpp"
#include "text/phrases.hpp"

namespace pipefit {
namespace {

/// The greatest of a file's readings is at least what a gauge in mm can show.
constexpr Plausible gauge_reading{1, 0.045, 10, "hilo lo reading mismatch"};

/// A plan or a log that has been filled in has predictions too, and they are no readings.
void pass_over_own_columns(Header& header) {
  constexpr std::array<std::string_view, 7> filled_in{"weld", "tag",    "measured_mm", "welder",
                                                      "date", "at_deg", "mark_mm"};
  for (Column& column : header.columns)
    if (!column.is_chosen && (is_weld_key(column.name) || mentions(column.name, "record subject detail")) &&
        std::ranges::count(filled_in, column.name) == 0)
      column = {.name = column.name, .word = column.word, .is_ignored = true};
}

Role likeness_in_readings(const Column& column, const ColumnCells& cells) {
  const auto has_unit = [](std::string_view cell) {
    NumberParser numbers;
    return with_own_unit(cell, Measure::length, numbers).value_or(INFINITY) < gauge_reading.most_mm;
  };
  constexpr std::string_view other_figures =
      "limit allowed allowable permit tolerance tol spec predicted planned gap root "
      "wall wt thickness cap heat kp wps no nr serial";
  const bool is_gauge_itself = column.word.ends_with("gauge") && cells.is_numeric() && !cells.has_decimals;
  if (!(cells.is_numeric() || cells.mostly(has_unit)) || mentions(column.name, other_figures) ||
      is_gauge_itself)
    return Role::other;
  if (mentions(
          column.name,
          "hilo lo low misalign mismatch offset reading measured gauge gage top bottom left right recheck"))
    return Role::hilo;
  return !is_of_no_consequence(column) && !mentions(column.name, "position at mark length") &&
                 (!cells.is_numeric() || (cells.has_decimals && cells.median() >= 0 && cells.median() < 5))
             ? Role::hilo
             : Role::other;
}

class ReadingRows {
 public:
  explicit ReadingRows(Table& table)
      : header_(table.header()),
        hilo_(table, Role::hilo, gauge_reading, true),
        tape_(table, Role::tape, {}),
        mark_(table, Role::mark, {}) {}

  /// None for a weld that is listed and not gauged yet.
  std::vector<WrittenReading> read(Row row) {
    const std::string tag = text_in(row, header_.find(Role::tag));
    WrittenReading reading{.weld = tag.empty() ? text_in(row, header_.find(Role::weld)) : tag,
                           .at_deg = angle(row, Role::degrees),
                           .at_mm = tape_.mm(row, numbers_),
                           .mark_mm = mark_.mm(row, numbers_),
                           .welder = text_in(row, header_.find(Role::welder)),
                           .date = text_in(row, header_.find(Role::date))};
    if (const auto clock = angle(row, Role::clock)) {
      if (reading.at_deg && std::abs(std::remainder(*reading.at_deg - *clock, 360)) > 15)
        throw InputError("its angle and its clock time are different places: give one");
      reading.at_deg = reading.at_deg.value_or(*clock);
    }
    std::vector<WrittenReading> readings;
    for (std::size_t which = 0; which < hilo_.places().size(); ++which) {
      const std::optional<double> hilo = hilo_.mm(row, numbers_, which);
      if (!hilo) continue;
      if (reading.weld.empty()) throw InputError("the reading names no weld: give it on every row");
      WrittenReading& one = readings.emplace_back(reading);
      one.hilo_mm = static_cast<float>(*hilo);
      // One place cannot be that of several readings.
      if (const auto own = header_.columns[hilo_.places()[which]].at_deg; own || hilo_.places().size() > 1)
        std::tie(one.at_deg, one.at_mm) = std::pair(own, std::nullopt);
    }
    return readings;
  }

 private:
  std::optional<double> angle(Row row, Role role) const {
    const auto place = header_.find(role);
    if (!place) return std::nullopt;
    const std::optional<double> value = angle_in(field(row, *place), header_.columns[*place].scale);
    if (!value)
      throw InputError(fmt::format("{} under {} is neither degrees up to 360 nor a clock time such as 8:30",
                                   quote(field(row, *place)), header_.title_of(*place)));
    return std::isnan(*value) ? std::nullopt : value;
  }

  const Header& header_;
  Lengths hilo_, tape_, mark_;
  NumberParser numbers_;
};

}  // namespace

bool find_readings_header(Table& table) {
  const auto names_welds = [](const Header& header) {
    return header.columns.size() > 1 && (header.has(Role::tag) || header.has(Role::weld));
  };
  return table.find_header(std::array<Wanted, 2>{
      [&](const Header& header) { return names_welds(header) && header.has(Role::hilo); }, names_welds});
}

ReadingsFile read_readings(const std::filesystem::path& path, const ScanOptions& options) {
  Table table(path, TableKind::readings, table_options(options));
  ReadingsFile file{table.name()};
  const Header& header = table.header();
  const bool has_welds = find_readings_header(table), is_plan = header.has_word("fixedpipe");
  if (is_plan) pass_over_own_columns(table.header());
  if (has_welds) refuse_doubtful_columns(table, table.first_rows(rows_to_judge_by), likeness_in_readings);
  if (is_plan && !header.has(Role::hilo))
    throw InputError(fmt::format(
        "{} is a plan, whose hilo_mm is predicted: put the readings in a column measured_mm", file.name));
  if (!has_welds || !header.has(Role::hilo))
    throw InputError(fmt::format(
        "{}: readings need the columns weld and hilo_mm, but {}. Name others as in --columns weld=1,hilo=2",
        file.name, has_welds ? "its columns are " + header.spelt() : table.describe_start()));
  for (const Column& column : header.columns)
    if (column.role == Role::other && !column.is_ignored &&
        (column.word == "at" || column.word == "position" || column.word.starts_with("mark")))
      file.notes.push_back(fmt::format(
          "the column {} of {} was ignored: places are at_deg, at_mm or clock, and a landing is mark_mm",
          quote(column.name), file.name));
  std::size_t empty = 0;
  ReadingRows rows(table);
  for (Row row = table.next(); !row.empty(); row = table.next())
    table.located([&] {
      table.check_width(row);
      const std::vector<WrittenReading> readings = rows.read(row);
      for (const WrittenReading& reading : readings)
        file.readings.emplace_back(reading).where = table.where();
      empty += readings.empty() ? 1 : 0;
      if (file.readings.size() > most_readings)
        throw InputError(fmt::format("there may be at most {} readings", most_readings));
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
