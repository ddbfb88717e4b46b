#include "io/table/columns.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "core/errors.hpp"
#include "text/phrases.hpp"

namespace pipefit {
namespace {

using Claim = Column::Claim;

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

}  // namespace

std::optional<double> trailing_unit(std::string_view name, Role role) {
  name = name.substr(0, name.find_last_not_of(")] ") + 1);
  const std::size_t cut = name.find_last_of("([_/, ");
  return cut == std::string_view::npos ? std::nullopt : unit_scale(name.substr(cut + 1), role);
}

std::optional<std::size_t> column_named(std::span<const Column> columns,
                                        std::initializer_list<std::string_view> words) {
  std::optional<std::size_t> found;
  for (std::size_t at = 0; at < columns.size(); ++at)
    if (std::ranges::count(words, columns[at].word) > 0 && (!found || columns[at].claim == Claim::chosen))
      found = at;
  return found;
}

std::optional<Column::Scaled> length_column(std::span<const Column> columns,
                                            std::initializer_list<std::string_view> words) {
  if (const auto at = column_named(columns, words); at && columns[*at].claim == Claim::chosen)
    return Column::Scaled{*at, columns[*at].scale.value_or(1)};
  for (const std::string_view word : words)
    for (std::size_t at = 0; at < columns.size(); ++at) {
      const std::string& name = columns[at].word;
      if (name == word)
        return Column::Scaled{
            at, columns[at].name.find('"') != std::string::npos ? 25.4 : columns[at].scale.value_or(1)};
      if (const auto scale =
              name.starts_with(word) ? unit_scale(name.substr(word.size()), Role::length) : std::nullopt)
        return Column::Scaled{at, *scale};
    }
  return std::nullopt;
}

std::string text_in(Row row, std::optional<std::size_t> column) {
  return column ? printable(field(row, *column)) : "";
}

bool Header::has(Role role) const {
  return std::ranges::find(columns, role, &Column::role) != columns.end();
}

std::vector<std::size_t> Header::claimants(Role role) const {
  std::vector<std::size_t> found;
  for (std::size_t at = 0; at < columns.size(); ++at) {
    if (columns[at].role != role || columns[at].number) continue;
    if (!found.empty() && columns[at].claim > columns[found.front()].claim) found.clear();
    if (found.empty() || columns[at].claim == columns[found.front()].claim) found.push_back(at);
  }
  return found;
}

std::optional<std::size_t> Header::find(Role role) const {
  const std::vector<std::size_t> found = claimants(role);
  if (found.size() > 1)
    throw InputError(
        fmt::format("the columns {} and {} mean the same: choose one with --columns, or rename the other",
                    quote(columns[found[0]].name), quote(columns[found[1]].name)),
        "columns");
  return found.empty() ? std::nullopt : std::optional(found.front());
}

Header Header::plainly_named() const {
  Header header = *this;
  for (Column& column : header.columns)
    if (column.claim == Claim::likely) column = {.name = column.name, .word = column.word};
  return header;
}

std::optional<std::size_t> Header::place_of(const ColumnChoice& choice) const {
  if (choice.is_by_number()) {
    std::size_t number = 0;
    std::from_chars(choice.column.data(), choice.column.data() + choice.column.size(), number);
    return number >= 1 && number <= columns.size() ? std::optional(number - 1) : std::nullopt;
  }
  const std::string wanted = keyword(printable(choice.column));
  const auto likeness = [&](const Column& column) {
    const std::string word = keyword(column.name);
    if (column.name == choice.column) return 3;
    if (wanted.empty() || !word.starts_with(wanted)) return 0;
    const std::string unit = word.substr(wanted.size());
    return unit.empty() ? 2 : unit_scale(unit, Role::length) || unit_scale(unit, Role::angle) ? 1 : 0;
  };
  const auto best = std::ranges::max_element(columns, {}, likeness);
  if (best == columns.end() || likeness(*best) == 0) return std::nullopt;
  return best - columns.begin();
}

void Header::choose(std::span<const ColumnChoice> choices) {
  for (const ColumnChoice& choice : choices) {
    const Role role = role_of_use(choice.use);
    if (choice.column == "none") {
      for (Column& column : columns)
        if (column.claim != Claim::chosen &&
            (role != Role::other ? column.role == role : column.word.starts_with(choice.use)))
          column = {.name = column.name};
      continue;
    }
    const std::optional<std::size_t> place = place_of(choice);
    if (!place)
      throw InputError(fmt::format("--columns takes {} from the column {}, but the columns are {}",
                                   choice.use, quote(choice.column), spelt()),
                       "columns");
    Column& column = columns[*place];
    if (column.claim == Claim::chosen)
      throw InputError(
          fmt::format("--columns takes both {} and {} from column {}", column.word, choice.use, *place + 1),
          "columns");
    const bool keeps_unit =
        column.role != Role::other && (column.role == Role::angle) == (role == Role::angle);
    column = {
        column.name,
        choice.use,
        role,
        Claim::chosen,
        std::nullopt,
        keeps_unit ? column.scale : trailing_unit(column.name, role == Role::other ? Role::length : role)};
  }
}

bool Header::take_units(Row row) {
  std::vector<std::pair<std::size_t, double>> scales;
  bool has_digits = false;
  for (std::size_t i = 0; i < std::min(row.size(), columns.size()); ++i) {
    const std::string word = keyword(row[i]);
    const auto scale = unit_scale(row[i], columns[i].role == Role::other ? Role::length : columns[i].role);
    if (!scale && (word.empty() || columns[i].claim == Claim::likely || columns[i].role == Role::other)) {
      has_digits = has_digits || word.find_first_of("0123456789") != std::string::npos;
      continue;
    }
    if (!scale) return false;
    if (columns[i].scale.value_or(*scale) != *scale)
      throw InputError(fmt::format("the unit {} contradicts its column's name, {}", quote(row[i]),
                                   quote(columns[i].name)));
    scales.emplace_back(i, *scale);
  }
  // Where no column has a role, only its lack of figures tells such a row from data.
  if (has_digits && std::ranges::all_of(scales, [&](const auto& unit) {
        return columns[unit.first].role == Role::other || columns[unit.first].claim == Claim::likely;
      }))
    return false;
  for (const auto& [i, scale] : scales) columns[i].scale = scale;
  return !scales.empty() || (!has_digits && std::ranges::find(row, "-") != row.end());
}

std::string Header::spelt() const {
  std::vector<std::string> names;
  names.reserve(columns.size());
  for (const Column& column : columns)
    names.push_back(
        fmt::format("{}{}", names.size() + 1, column.name.empty() ? "" : " " + quote(column.name)));
  return listed(names, 12);
}

Header parse_header(Row row, bool spaced) {
  if (spaced && (row.front() == "#" || row.front() == "//" || row.front() == "%")) row = row.subspan(1);
  Header header;
  for (const std::string_view name : row) {
    if (spaced && !header.columns.empty() && (name.starts_with('(') || name.starts_with('[')))
      header.columns.back() = parse_column(header.columns.back().name + ' ' + std::string(name));
    else
      header.columns.push_back(parse_column(std::string(name)));
  }
  tell_in_from_inches(header);
  return header;
}

}  // namespace pipefit
