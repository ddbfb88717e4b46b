#include "io/table/columns.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <numbers>

#include "core/errors.hpp"
#include "text/phrases.hpp"

namespace pipefit {
namespace {

template <typename Meaning>
struct Word {
  std::string_view text;
  Meaning meaning;
};

constexpr auto role_words = std::to_array<Word<Role>>({
    {"pipe", Role::pipe},
    {"pipeid", Role::pipe},
    {"pipeno", Role::pipe},
    {"pipenumber", Role::pipe},
    {"pipename", Role::pipe},
    {"joint", Role::pipe},
    {"jointid", Role::pipe},
    {"jointno", Role::pipe},
    {"jointnumber", Role::pipe},
    {"end", Role::end},
    {"pipeend", Role::end},
    {"side", Role::end},
    {"angle", Role::angle},
    {"theta", Role::angle},
    {"phi", Role::angle},
    {"azimuth", Role::angle},
    {"radius", Role::radius},
    {"r", Role::radius},
    {"boreradius", Role::radius},
    {"innerradius", Role::radius},
    {"insideradius", Role::radius},
    {"x", Role::x},
    {"y", Role::y},
    {"diameter", Role::diameter},
    {"dia", Role::diameter},
    {"d", Role::diameter},
    {"borediameter", Role::diameter},
    {"id", Role::diameter},
    {"length", Role::length},
    {"len", Role::length},
    {"pipelength", Role::length},
    {"jointlength", Role::length},
});

constexpr auto length_units = std::to_array<Word<double>>({
    {"mm", 1},
    {"millimetres", 1},
    {"millimeters", 1},
    {"cm", 10},
    {"m", 1000},
    {"metres", 1000},
    {"meters", 1000},
    {"um", 0.001},
    {"micron", 0.001},
    {"microns", 0.001},
    {"in", 25.4},
    {"inch", 25.4},
    {"inches", 25.4},
    {"ft", 304.8},
    {"feet", 304.8},
});

constexpr double radian = 180 / std::numbers::pi;
constexpr auto angle_units = std::to_array<Word<double>>(
    {{"deg", 1}, {"degree", 1}, {"degrees", 1}, {"rad", radian}, {"radians", radian}, {"gon", 0.9}});

/// A name is a role's word, then perhaps a number, then perhaps a unit.
Column parse_column(std::string name) {
  const std::string word = keyword(name);
  for (const auto& [stem, role] : role_words) {
    if (!word.starts_with(stem)) continue;
    std::string_view rest = std::string_view(word).substr(stem.size());
    std::optional<std::uint32_t> number;
    if (role == Role::radius || role == Role::diameter) {
      std::uint32_t value = 0;
      const auto digits = std::from_chars(rest.data(), rest.data() + rest.size(), value);
      if (digits.ec == std::errc{}) number = value;
      rest.remove_prefix(static_cast<std::size_t>(digits.ptr - rest.data()));
    }
    const auto scale = unit_scale(rest, role);
    if (rest.empty() || scale) return {std::move(name), role, number, scale};
  }
  return {std::move(name)};
}

}  // namespace

std::optional<double> unit_scale(std::string_view unit, Role role) {
  if (role == Role::other || role == Role::pipe || role == Role::end) return std::nullopt;
  using Units = std::span<const Word<double>>;
  for (const auto& [text, scale] : role == Role::angle ? Units(angle_units) : Units(length_units))
    if (text == unit) return scale;
  return std::nullopt;
}

std::optional<std::size_t> column_named(std::span<const Column> columns,
                                        std::initializer_list<std::string_view> words) {
  for (std::size_t at = 0; at < columns.size(); ++at)
    if (std::ranges::count(words, keyword(columns[at].name)) > 0) return at;
  return std::nullopt;
}

std::optional<Column::Scaled> length_column(std::span<const Column> columns,
                                            std::initializer_list<std::string_view> words) {
  for (const std::string_view word : words)
    for (std::size_t at = 0; at < columns.size(); ++at) {
      const std::string name = keyword(columns[at].name);
      if (name == word)
        return Column::Scaled{
            at, columns[at].name.find('"') != std::string::npos ? 25.4 : columns[at].scale.value_or(1)};
      if (const auto scale =
              name.starts_with(word) ? unit_scale(name.substr(word.size()), Role::length) : std::nullopt)
        return Column::Scaled{at, *scale};
    }
  return std::nullopt;
}

bool Header::has(Role role) const {
  return std::ranges::find(columns, role, &Column::role) != columns.end();
}

std::optional<std::size_t> Header::find(Role role) const {
  std::optional<std::size_t> found;
  for (std::size_t i = 0; i < columns.size(); ++i) {
    if (columns[i].role != role || columns[i].number) continue;
    if (found)
      throw InputError(fmt::format("the columns {} and {} mean the same: rename the one not to be used",
                                   quote(columns[*found].name), quote(columns[i].name)));
    found = i;
  }
  return found;
}

bool Header::take_units(Row row) {
  std::vector<std::pair<std::size_t, double>> scales;
  bool has_digits = false;
  for (std::size_t i = 0; i < std::min(row.size(), columns.size()); ++i) {
    const std::string word = keyword(row[i]);
    const auto scale = unit_scale(word, columns[i].role == Role::other ? Role::length : columns[i].role);
    if (word.empty() || (columns[i].role == Role::other && !scale)) {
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
  if (has_digits &&
      std::ranges::all_of(scales, [&](const auto& unit) { return columns[unit.first].role == Role::other; }))
    return false;
  for (const auto& [i, scale] : scales) columns[i].scale = scale;
  return !scales.empty() || std::ranges::find(row, "-") != row.end();
}

Header parse_header(Row row, bool spaced) {
  if (spaced && row.front() == "#") row = row.subspan(1);
  Header header;
  for (const std::string_view name : row) {
    if (spaced && !header.columns.empty() && (name.starts_with('(') || name.starts_with('[')))
      header.columns.back() = parse_column(header.columns.back().name + ' ' + std::string(name));
    else
      header.columns.push_back(parse_column(std::string(name)));
  }
  return header;
}

}  // namespace pipefit
