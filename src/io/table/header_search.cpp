#include "io/table/header_search.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "core/limits.hpp"

namespace pipefit {
namespace {

using Line = Glimpse::Line;

constexpr std::uint64_t max_title_rows = 100;
constexpr std::size_t most_header_rows = 3;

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

/// A calliper's grid has only the angles of its arms above its rings.
bool has_only_angles(const Line& line) {
  std::vector<double> angles;
  for (const std::string_view cell : without_empty_tail(line.cells))
    if (!cell.empty()) angles.push_back(NumberParser().parse<double>(cell).value_or(NAN));
  return angles.size() >= limits::min_points && line.cells.front().empty() &&
         std::ranges::adjacent_find(angles, std::not_fn(std::less())) == angles.end();
}

/// Whether `below` only says the name or the unit again, and would spoil it: "Length (m)" and "m" join to mm.
bool repeats(const std::string& above, std::string_view below, TableKind kind) {
  return above == below ||
         std::ranges::any_of(std::array{Measure::length, Measure::angle}, [&](Measure measure) {
           const std::optional<double> unit = unit_scale(below, measure);
           return unit &&
                  (unit == trailing_unit(above, measure) || unit == parse_column(above, kind).scale) &&
                  unit != parse_column(fmt::format("{} {}", above, below), kind).scale;
         });
}

/// Each column's cells in the lines from `first` to `last`, as one name.
Header stacked(Glimpse& glimpse, std::size_t first, std::size_t last) {
  if (first == last) return glimpse.header_of(glimpse.at(first)->cells);
  std::vector<std::string> names;
  for (std::size_t index = first; index <= last; ++index) {
    const Row cells = glimpse.at(index)->cells;
    names.resize(std::max(names.size(), cells.size()));
    for (std::size_t at = 0; at < cells.size(); ++at)
      if (std::string& name = names[at]; !cells[at].empty() && !repeats(name, cells[at], glimpse.kind())) {
        // A unit stays last, as in "Hi-lo 3 (in)".
        const std::size_t unit = trailing_unit(name, Measure::length) ? name.rfind(" (") : std::string::npos;
        name.insert(std::min(unit, name.size()), (name.empty() ? "" : " ") + std::string(cells[at]));
      }
  }
  Header header = glimpse.header_of(std::vector<std::string_view>(names.begin(), names.end()));
  // The top row may only group the columns. A "Running" above one "Length" of two is no such title.
  const Header lower = stacked(glimpse, first + 1, last), whole = header;
  for (std::size_t at = 0; at < lower.columns.size(); ++at)
    if (const Column& own = lower.columns[at];
        whole.columns[at].role == Role::other &&
        (own.number ? glimpse.kind() == TableKind::scans
                    : own.role == Role::hilo || (own.role != Role::other && !whole.has(own.role))))
      header.columns[at] = own;
  return header;
}

/// Whether every name that meant something still does, so that the added row was no data.
bool keeps_meanings(const Header& alone, const Header& both) {
  for (std::size_t at = 0; at < alone.columns.size(); ++at)
    if (alone.columns[at].role != Role::other && both.columns[at].role != alone.columns[at].role &&
        !(alone.columns[at].role == Role::pipe && both.columns[at].role == Role::end))
      return false;
  return std::ranges::any_of(alone.columns, [](const Column& column) { return column.role != Role::other; });
}

/// The more roles it has, and the fewer columns that share one, the better.
std::pair<std::size_t, std::ptrdiff_t> clarity_of(const Header& header) {
  std::set<Role> roles{Role::other};
  std::ptrdiff_t rivals = 0;
  for (const Column& column : header.columns)
    if (!roles.insert(column.role).second && column.role != Role::other && column.role != Role::hilo &&
        !column.number)
      ++rivals;
  return {roles.size(), -rivals};
}

/// Whether the line may be one of a header's several. The places of readings may stand under their name.
bool may_be_names(const Glimpse& glimpse, const Line* line, const Line* above = nullptr) {
  if (line == nullptr || glimpse.is_spaced() || is_comment(line->cells)) return false;
  const auto is_figure = [](std::string_view cell) {
    return is_number(cell) || is_number(cell.substr(0, 1));
  };
  const auto figures = std::ranges::count_if(line->cells, is_figure);
  if (figures == 0) return has_letters(*line);
  return glimpse.kind() == TableKind::readings && above != nullptr && figures > 1 &&
         (line->cells.front().empty() || line->cells.front() == above->cells.front());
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

std::optional<Start> find_wanted(Glimpse& glimpse, const Wanted& wanted, bool may_have_figures) {
  for (std::size_t index = 0; const Line* line = early(glimpse, index); ++index) {
    if (!has_letters(*line) && !has_only_angles(*line)) continue;
    if (!may_have_figures && line->figures() > 0 && line->figures() < limits::min_points) continue;
    if (glimpse.is_spaced() && has_other_separator(*line, glimpse.at(index + 1))) continue;
    std::optional<Start> best;
    for (std::size_t first = index; index - first < most_header_rows; --first) {
      if (Header header = stacked(glimpse, first, index);
          wanted(header) && (!best || clarity_of(header) > clarity_of(best->header)))
        best = {std::move(header), first, index + 1};
      if (first == 0 || line->figures() > 0 || glimpse.at(first - 1)->width() < 2 ||
          !may_be_names(glimpse, glimpse.at(first - 1)))
        break;
    }
    if (!best) continue;
    while (best->data_line - best->first_line < most_header_rows &&
           may_be_names(glimpse, glimpse.at(best->data_line), line)) {
      Header longer = stacked(glimpse, best->first_line, best->data_line);
      if (!wanted(longer) || !keeps_meanings(best->header, longer)) break;
      best = {std::move(longer), best->first_line, best->data_line + 1};
    }
    return best;
  }
  return std::nullopt;
}

std::optional<Start> find_two_bare_columns(Glimpse& glimpse) {
  for (std::size_t index = 0; const Line* line = early(glimpse, index); ++index) {
    if (!is_bare_sample(*line)) continue;
    // A row of two just above is a spoilt sample, or names that we do not know.
    const Line* above = index > 0 ? glimpse.at(index - 1) : nullptr;
    const bool adjoins = above != nullptr && above->number + 1 == line->number && !is_comment(above->cells) &&
                         glimpse.header_of(without_empty_tail(above->cells)).columns.size() == 2;
    const std::size_t first = adjoins ? index - 1 : index;
    if (adjoins && above->figures() == 0) return Start{glimpse.header_of(above->cells), first, index};
    return Start{{glimpse.kind(), std::vector<Column>(2)}, first, first};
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
    Start start{{glimpse.kind()}, first, first, usual.figures()};
    // The names may stand above a count of the rows, above their units, or above rows that are partly empty.
    for (std::size_t above = index; above-- > 0;) {
      const Line& names = *glimpse.at(above);
      if (index - above > 2 && glimpse.at(above + 1)->cells.size() != usual.cells.size()) break;
      Header header = glimpse.header_of(names.cells);
      if (names.figures() > 0 || header.columns.size() < usual.width()) continue;
      if (!start.header.columns.empty() &&
          std::ranges::none_of(glimpse.at(above + 1)->cells, [](std::string_view cell) {
            return unit_scale(cell, Measure::length) || unit_scale(cell, Measure::angle);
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
