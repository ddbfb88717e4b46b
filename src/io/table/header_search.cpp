#include "io/table/header_search.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "core/limits.hpp"

namespace pipefit {
namespace {

using Line = Glimpse::Line;

constexpr std::uint64_t max_title_rows = 100;

/// Null past the rows in which a header may stand.
const Line* early(Glimpse& glimpse, std::size_t index) {
  const Line* line = glimpse.at(index);
  return line != nullptr && line->number <= max_title_rows ? line : nullptr;
}

bool has_letters(const Line& line) {
  return std::ranges::any_of(line.cells, [](std::string_view cell) {
    return cell.find_first_not_of("0123456789+-.,; \t") != std::string_view::npos;
  });
}

/// "Joint #,Measured Length" splits at its spaces too, but the row below shows that its comma is the
/// separator.
bool has_other_separator(const Line& line, const Line* below) {
  return below != nullptr && std::ranges::any_of(std::string_view(",;"), [&](char mark) {
           const auto holds = [&](std::string_view cell) {
             return cell.find(mark) != std::string_view::npos;
           };
           const auto ends = [&](std::string_view cell) { return cell.ends_with(mark); };
           return std::ranges::any_of(line.cells, holds) &&
                  (below->cells.size() < line.cells.size() ? std::ranges::any_of(below->cells, holds)
                                                           : std::ranges::any_of(below->cells, ends));
         });
}

/// Whether `below` only says the unit again, and would spoil the name: "Length (m)" and "m" join to mm.
bool repeats_unit(const std::string& above, std::string_view below) {
  return std::ranges::any_of(std::array{Role::length, Role::angle}, [&](Role kind) {
    const std::optional<double> unit = unit_scale(below, kind);
    return unit && (unit == trailing_unit(above, kind) || unit == parse_column(above).scale) &&
           unit != parse_column(fmt::format("{} {}", above, below)).scale;
  });
}

/// Each column's two cells as one name or, if that means nothing, the one of them that does.
Header stacked(const Line& upper, const Line& lower) {
  std::vector<std::string> names;
  for (std::size_t at = 0; at < std::max(upper.cells.size(), lower.cells.size()); ++at) {
    const std::string above(field(upper.cells, at));
    const std::string below(repeats_unit(above, field(lower.cells, at)) ? "" : field(lower.cells, at));
    const std::string both = fmt::format("{}{}{}", above, above.empty() || below.empty() ? "" : " ", below);
    const bool is_below = parse_column(both).role == Role::other && parse_column(above).role == Role::other &&
                          parse_column(below).role != Role::other &&
                          parse_column(below).claim == Column::Claim::plain;
    names.push_back(is_below ? below : both);
  }
  return parse_header(std::vector<std::string_view>(names.begin(), names.end()));
}

/// Whether every name that meant something still does, so that the second row was no data.
bool keeps_meanings(const Header& alone, const Header& both) {
  for (std::size_t at = 0; at < alone.columns.size(); ++at)
    if (alone.columns[at].role != Role::other && both.columns[at].role == Role::other) return false;
  return std::ranges::any_of(alone.columns, [](const Column& column) { return column.role != Role::other; });
}

std::size_t meanings_in(const Header& header) {
  std::set<Role> roles{Role::other};
  for (const Column& column : header.columns) roles.insert(column.role);
  return roles.size();
}

/// The header at `index`, with the row above or below it if that completes its names.
Start with_neighbour(Glimpse& glimpse, std::size_t index, Header header, const Wanted& wanted) {
  if (glimpse.is_spaced()) return {std::move(header), index, index + 1};
  const Line& line = *glimpse.at(index);
  if (const Line* below = glimpse.at(index + 1);
      below != nullptr && below->figures() == 0 && !is_comment(below->cells))
    if (Header both = stacked(line, *below);
        wanted(both) && keeps_meanings(header, both) && has_letters(*below))
      return {std::move(both), index, index + 2};
  if (index > 0 && glimpse.at(index - 1)->width() > 1)
    if (Header both = stacked(*glimpse.at(index - 1), line);
        wanted(both) && keeps_meanings(header, both) && meanings_in(both) > meanings_in(header))
      return {std::move(both), index - 1, index + 1};
  return {std::move(header), index, index + 1};
}

bool is_bare_sample(const Line& line) {
  return line.cells.size() >= 2 && line.width() <= 2 && is_number(line.cells[0]) &&
         NumberParser().parse<double>(line.cells[1]);
}

/// Of the points that follow.
bool is_count(const Line& line) {
  return line.cells.size() == 1 && line.cells[0].size() > 1 && line.cells[0].size() < 8 &&
         !line.cells[0].starts_with('0') &&
         line.cells[0].find_first_not_of("0123456789") == std::string_view::npos;
}

/// Whether it has numbers where `usual` has, or dropouts, and is not a header of angles.
bool is_like(const Line& line, const Line& usual) {
  if (line.figures() == 0 || line.cells.size() + 1 < usual.width() || line.cells.size() < 2) return false;
  for (std::size_t at = 0; at < line.cells.size(); ++at)
    if (is_number(field(usual.cells, at)) && !NumberParser().parse<double>(line.cells[at])) return false;
  return 2 * line.figures() >= usual.figures();
}

}  // namespace

std::optional<Start> find_wanted(Glimpse& glimpse, const Wanted& wanted, bool plainly) {
  for (std::size_t index = 0; const Line* line = early(glimpse, index); ++index) {
    // A few figures make it a title, such as "Xpos 12 Ypos 40". Many may be angles.
    if (!has_letters(*line) || (!plainly && line->figures() > 0 && line->figures() < limits::min_points))
      continue;
    if (glimpse.is_spaced() && has_other_separator(*line, glimpse.at(index + 1))) continue;
    Header header = parse_header(line->cells, glimpse.is_spaced());
    if (wanted(plainly ? header.plainly_named() : header))
      return with_neighbour(glimpse, index, std::move(header), wanted);
    const Line* below = glimpse.at(index + 1);
    if (plainly || glimpse.is_spaced() || below == nullptr || below->figures() > 0 || line->figures() > 0 ||
        wanted(parse_header(below->cells)))
      continue;
    if (Header both = stacked(*line, *below); wanted(both)) return Start{std::move(both), index, index + 2};
  }
  return std::nullopt;
}

std::optional<Start> find_two_bare_columns(Glimpse& glimpse) {
  for (std::size_t index = 0; const Line* line = early(glimpse, index); ++index) {
    if (!is_bare_sample(*line)) continue;
    // A row of two just above is a spoilt sample, or names that we do not know.
    const Line* above = index > 0 ? glimpse.at(index - 1) : nullptr;
    const bool adjoins =
        above != nullptr && above->number + 1 == line->number && !is_comment(above->cells) &&
        parse_header(without_empty_tail(above->cells), glimpse.is_spaced()).columns.size() == 2;
    const std::size_t first = adjoins ? index - 1 : index;
    if (adjoins && above->figures() == 0)
      return Start{parse_header(above->cells, glimpse.is_spaced()), first, index};
    return Start{{std::vector<Column>(2)}, first, first};
  }
  return std::nullopt;
}

std::optional<Start> find_figures(Glimpse& glimpse) {
  std::vector<const Line*> lines = glimpse.from(0, 2 * max_title_rows + 20);
  std::erase_if(lines, [](const Line* line) { return line->figures() == 0; });
  if (lines.empty()) return std::nullopt;
  const Line& usual = *lines[lines.size() * 2 / 3];
  for (std::size_t index = 0; const Line* line = early(glimpse, index); ++index) {
    if (is_comment(line->cells) || !is_like(*line, usual)) continue;
    if (const Line* next = glimpse.at(index + 1);
        next != nullptr && line->width() != usual.width() && !is_like(*next, usual))
      continue;
    const std::size_t first = index > 0 && is_count(*glimpse.at(index - 1)) ? index - 1 : index;
    Start start{{}, first, first, usual.figures()};
    // The names may stand above a count of the rows, or above their units.
    for (std::size_t rows = 1; rows <= std::min<std::size_t>(index, 2); ++rows) {
      const std::size_t above = index - rows;
      const Line& names = *glimpse.at(above);
      Header header = parse_header(names.cells, glimpse.is_spaced());
      if (names.figures() > 0 || header.columns.size() < usual.width()) continue;
      if (!start.header.columns.empty() &&
          std::ranges::none_of(glimpse.at(above + 1)->cells, [](std::string_view cell) {
            return unit_scale(cell, Role::length) || unit_scale(cell, Role::angle);
          }))
        break;
      start = {std::move(header), above, above + 1, usual.figures()};
    }
    start.header.columns.resize(std::max({start.header.columns.size(), usual.width(), line->width()}));
    return start;
  }
  return std::nullopt;
}

}  // namespace pipefit
