#include "io/table/table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "io/table/cells.hpp"
#include "text/phrases.hpp"

namespace pipefit {
namespace {

/// The comma comes last because it may be a decimal mark in a file that uses one of the others.
constexpr std::string_view separators = ";\t ,";
constexpr std::uint64_t max_title_rows = 100;

Row without_empty_tail(Row row) {
  while (!row.empty() && row.back().empty()) row = row.first(row.size() - 1);
  return row;
}

/// A pipe may be named "#7", so a comment must stand alone in its row.
bool is_comment(Row row) {
  return row.front() == "#" || ((row.front().starts_with('#') || row.front().starts_with("```")) &&
                                without_empty_tail(row).size() == 1);
}

bool is_number(std::string_view text) {
  return !std::isnan(NumberParser().parse<double>(text).value_or(NAN));
}

bool is_bare_sample(Row row) {
  return row.size() >= 2 && without_empty_tail(row).size() <= 2 && is_number(row[0]) &&
         NumberParser().parse<double>(row[1]);
}

/// Calls `visit` on the first rows until it returns true.
template <typename Visit>
bool search(RowReader& rows, Visit visit) {
  try {
    for (Row row = rows.next(); !row.empty() && rows.number() <= max_title_rows; row = rows.next())
      if (visit(row)) return true;
  } catch (const LimitError&) {
    throw;
  } catch (const InputError&) {
    return false;  // Under the wrong separator a whole row is one overlong field.
  }
  return false;
}

}  // namespace

Table::Table(const std::filesystem::path& path, const std::string& encoding)
    : file_(path, encoding), start_(file_.next()) {}

RowReader Table::reader_of_start(char separator) const {
  return {file_.name(), separator, [text = start_]() mutable { return std::exchange(text, {}); }};
}

void Table::start_at(char separator, std::uint64_t first_row) {
  separator_ = separator;
  header_row_ = first_row - 1;
  rows_.emplace(file_.name(), separator,
                [this] { return start_.empty() ? file_.next() : std::exchange(start_, {}); });
}

bool Table::find_header(bool (*wanted)(const Header&)) {
  // Spaces come last here: "pipe, end, r0" splits at them too.
  for (const char separator : std::string_view(",;\t ")) {
    RowReader rows = reader_of_start(separator);
    if (!search(rows, [&](Row row) { return wanted(header_ = parse_header(row, separator == ' ')); }))
      continue;
    start_at(separator, rows.number() + 1);
    return true;
  }
  return false;
}

bool Table::find_bare_columns() {
  std::optional<std::pair<std::uint64_t, char>> earliest;
  for (const char separator : separators) {
    RowReader rows = reader_of_start(separator);
    std::uint64_t pair_row = 0;  // The last row above the numbers to have two fields.
    bool half_numeric = false;
    const bool found = search(rows, [&](Row row) {
      if (is_bare_sample(row)) return true;
      if (!is_comment(row) && parse_header(without_empty_tail(row), separator == ' ').columns.size() == 2) {
        pair_row = rows.number();
        half_numeric = std::ranges::any_of(row, is_number);
      }
      return false;
    });
    if (!found) continue;
    // Such a row just above is a spoilt sample, or names that we do not know: x and y, perhaps.
    const bool adjoins = pair_row != 0 && pair_row + 1 == rows.number();
    if (adjoins && !half_numeric) return false;
    const std::uint64_t first = adjoins ? pair_row : rows.number();
    if (!earliest || first < earliest->first) earliest = {first, separator};
  }
  if (!earliest) return false;
  header_ = {{{"angle", Role::angle}, {"radius", Role::radius}}};
  start_at(earliest->second, earliest->first);
  return true;
}

std::string Table::describe_start() const {
  const std::string_view text = start_.substr(std::min(start_.find_first_not_of(" \t\r\n"), start_.size()));
  if (text.empty()) return "the file is empty";
  if (text.starts_with("SQLite format")) return "the file is a database, and a project must end in .pipefit";
  if (text.find('\0') != std::string_view::npos)
    return "the file holds NUL bytes, so it is binary, or UTF-16 that needs --encoding UTF-16LE";
  const std::string& guessed = file_.guessed_encoding();
  return fmt::format("the file starts {}{}", quote(text.substr(0, text.find_first_of("\r\n"))),
                     guessed.empty() ? "" : fmt::format(" when read as {} (see --encoding)", guessed));
}

Row Table::next() {
  for (Row row = rows_->next(); !row.empty(); row = rows_->next()) {
    if (rows_->number() <= header_row_ || is_comment(row)) continue;
    // Files that were joined end to end repeat their header.
    if (std::ranges::equal(row, header_.columns, {}, {}, &Column::name)) continue;
    try {
      if (std::exchange(under_header_, false) && header_.take_units(row)) continue;
    } catch (InputError& error) {
      error.locate(where());
      throw;
    }
    return row;
  }
  return {};
}

std::string Table::where() const {
  return fmt::format("{}, row {}", file_.name(), std::max(rows_->number(), header_row_));
}

void Table::check_width(Row row) const {
  std::size_t names = header_.columns.size();
  while (header_.columns[names - 1].name.empty()) --names;
  if (const std::size_t fields = without_empty_tail(row).size(); fields > names)
    throw InputError(
        fmt::format("the row has {} fields but the header has {}; with decimal commas, separate "
                    "the fields by semicolons",
                    fields, names));
}

}  // namespace pipefit
