#include "io/table/columns.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "core/errors.hpp"
#include "text/checksum.hpp"
#include "text/phrases.hpp"

namespace pipefit {
namespace {

/// Beside R_out, R_in is the inside and not a radius in inches.
void tell_in_from_inches(Header& header) {
  if (std::ranges::none_of(header.columns, [](const Column& column) {
        return column.role == Role::outside && column.word.find("out") != std::string::npos &&
               column.word.starts_with('r');
      }))
    return;
  for (Column& column : header.columns)
    if (column.role == Role::radius && (column.word == "rin" || column.word == "radiusin") &&
        column.name.find_first_of("([\"") == std::string::npos)
      column.scale.reset();
}

void state_unit(Column& column, std::optional<double> scale, std::string_view unit) {
  if (!scale || column.scale.value_or(*scale) != *scale)
    throw InputError(
        fmt::format("the unit {} contradicts its column's name, {}", quote(unit), quote(column.name)),
        "columns");
  column.scale = scale;
}

void take_choice(Column& column, const ColumnChoice& choice, TableKind kind) {
  const Term& term = term_of(role_of_use(choice.use, kind), kind);
  if (column.is_chosen && column.role != term.role)
    throw InputError(fmt::format("--columns takes both {} and {} from {}", term_of(column.role, kind).use,
                                 choice.use, quote(column.name)),
                     "columns");
  if (term_of(column.role, kind).measure != term.measure)
    column.scale = trailing_unit(column.name, term.measure);
  if (term.measure == Measure::length && column.name.find('%') != std::string::npos)
    throw InputError(
        fmt::format("{} holds shares, and --columns {} needs lengths", quote(column.name), choice.use),
        "columns");
  if (term.measure == Measure::angle && !column.scale && trailing_unit(column.name, Measure::length))
    throw InputError(fmt::format("{} holds lengths, and --columns {} needs degrees or clock times",
                                 quote(column.name), choice.use),
                     "columns");
  column.counts_samples = choice.unit == "count" && term.role == Role::angle;
  if (!choice.unit.empty() && !column.counts_samples)
    state_unit(column, unit_scale(choice.unit, term.measure), choice.unit);
  if (!column.scale && term.measure == Measure::angle &&
      (term.role == Role::clock || mentions(column.name, "clock oclock")))
    column.scale = clock_hour_deg;
  if (term.role == Role::seam && says_clockwise(column.name))
    column.scale = -std::abs(column.scale.value_or(1));
  column.role = term.role;
  column.number.reset();
  column.is_chosen = true;
  column.is_ignored = false;
}

}  // namespace

std::string text_in(Row row, std::optional<std::size_t> column) {
  return column ? printable(field(row, *column)) : "";
}

bool Header::has(Role role) const {
  return std::ranges::find(columns, role, &Column::role) != columns.end();
}

std::vector<std::size_t> Header::claimants(Role role) const {
  std::vector<std::size_t> found;
  for (std::size_t at = 0; at < columns.size(); ++at)
    if (columns[at].role == role && !columns[at].number) found.push_back(at);
  // A column is ignored only in favour of another, since the choice may be meant for another table.
  const auto is_ignored = [&](std::size_t at) { return columns[at].is_ignored; };
  if (!std::ranges::all_of(found, is_ignored)) std::erase_if(found, is_ignored);
  return found;
}

std::optional<std::size_t> Header::find(Role role) const {
  const std::vector<std::size_t> found = claimants(role);
  return found.empty() ? std::nullopt : std::optional(found.front());
}

bool Header::has_word(std::string_view word) const {
  return std::ranges::find(columns, word, &Column::word) != columns.end();
}

bool Header::is_chosen(Role role) const {
  return std::ranges::any_of(columns,
                             [&](const Column& column) { return column.role == role && column.is_chosen; });
}

std::optional<std::size_t> Header::place_of(const ColumnChoice& choice) const {
  if (choice.is_by_number()) {
    std::size_t number = 0;
    std::from_chars(choice.column.data(), choice.column.data() + choice.column.size(), number);
    return number >= 1 && number <= columns.size() ? std::optional(number - 1) : std::nullopt;
  }
  const std::string wanted = keyword(printable(choice.column));
  const auto likeness = [&](const Column& column) {
    if (column.name == choice.column) return 3;
    if (wanted.empty() || !column.word.starts_with(wanted)) return 0;
    const std::string unit = column.word.substr(wanted.size());
    return unit.empty() ? 2 : unit_scale(unit, Measure::length) || unit_scale(unit, Measure::angle) ? 1 : 0;
  };
  const auto best = std::ranges::max_element(columns, {}, likeness);
  if (best == columns.end() || likeness(*best) == 0) return std::nullopt;
  return best - columns.begin();
}

ColumnChoice Header::choice_of(std::string_view use, std::size_t place, std::string_view unit) const {
  ColumnChoice choice{std::string(use), "", std::string(unit)};
  for (const char letter : printable(columns[place].name)) {
    const bool is_plain = std::isalnum(static_cast<unsigned char>(letter)) != 0 || (letter & 0x80) != 0;
    if (is_plain || (!choice.column.empty() && !choice.column.ends_with('_')))
      choice.column += is_plain ? letter : '_';
  }
  if (choice.column.ends_with('_')) choice.column.pop_back();
  if (!choice.is_by_name() || place_of(choice) != place ||
      std::ranges::count(columns, columns[place].name, &Column::name) > 1)
    choice.column = std::to_string(place + 1);
  return choice;
}

void Header::choose(std::span<const ColumnChoice> choices) {
  for (const ColumnChoice& choice : choices) {
    const Role role = role_of_use(choice.use, kind);
    const bool is_none = choice.column == "none";
    const std::size_t place = is_none ? columns.size() : place_of(choice).value_or(columns.size());
    if (!is_none && place == columns.size()) {
      if (std::ranges::count(shared_uses, choice.use) > 0) continue;
      throw InputError(fmt::format("--columns takes {} from the column {}, but the columns are {}",
                                   choice.use, quote(choice.column), spelt()),
                       "columns");
    }
    for (std::size_t at = 0; at < columns.size(); ++at) {
      Column& column = columns[at];
      const bool is_meant = at == place || (!is_none && choice.may_repeat() && choice.is_by_name() &&
                                            column.name == columns[place].name);
      if (role == Role::other) {
        column.is_ignored |= is_meant;
      } else if (is_meant) {
        take_choice(column, choice, kind);
      } else if (column.role == role && !column.is_chosen && (is_none || !column.number)) {
        column.role = Role::other;
        column.number.reset();
        column.is_ignored |= is_none || role != Role::status;  // Another status may still hold a pipe.
      }
    }
  }
}

bool Header::take_units(Row row) {
  std::vector<std::pair<std::size_t, double>> scales;
  bool has_digits = false;
  for (std::size_t i = 0; i < std::min(row.size(), columns.size()); ++i) {
    const std::string word = keyword(row[i]);
    const bool is_read = columns[i].role != Role::other;
    const auto scale = unit_scale(row[i], is_read ? term_of(columns[i].role, kind).measure : Measure::length);
    if (!scale && !word.empty() && is_read) return false;
    has_digits = has_digits || word.find_first_of("0123456789") != std::string::npos;
    if (scale) scales.emplace_back(i, *scale);
  }
  // Where no column has a role, only its lack of figures tells such a row from data.
  if (has_digits &&
      std::ranges::all_of(scales, [&](const auto& unit) { return columns[unit.first].role == Role::other; }))
    return false;
  for (const auto& [i, scale] : scales) state_unit(columns[i], scale, row[i]);
  return !scales.empty() || (!has_digits && std::ranges::find(row, "-") != row.end());
}

std::string Header::title_of(std::size_t place) const {
  return columns[place].name.empty() ? fmt::format("column {}", place + 1) : quote(columns[place].name);
}

std::string Header::spelt() const {
  std::vector<std::string> names;
  names.reserve(columns.size());
  for (const Column& column : columns)
    names.push_back(
        fmt::format("{}{}", names.size() + 1, column.name.empty() ? "" : " " + quote(column.name)));
  return listed(names, 12);
}

std::string Header::sha256() const {
  Checksum checksum;
  for (const Column& column : columns) checksum.add(column.name + '\n');
  return checksum.finish();
}

Header parse_header(Row row, TableKind kind, bool spaced) {
  if (spaced && (row.front() == "#" || row.front() == "//" || row.front() == "%")) row = row.subspan(1);
  Header header{kind};
  for (const std::string_view cell : row) {
    std::string name(cell);
    std::ranges::replace_if(name, [](char letter) { return letter == '\n' || letter == '\r'; }, ' ');
    if (spaced && !header.columns.empty() && (name.starts_with('(') || name.starts_with('[')))
      header.columns.back() = parse_column(header.columns.back().name + ' ' + name, kind);
    else
      header.columns.push_back(parse_column(std::move(name), kind));
  }
  tell_in_from_inches(header);
  return header;
}

}  // namespace pipefit
