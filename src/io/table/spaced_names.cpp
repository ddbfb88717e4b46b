// Names of several words, in a header whose names are parted by spaces.

#include <algorithm>

#include "io/table/header_search.hpp"

namespace pipefit {
namespace {

using Columns = std::vector<Column>;

/// The width of the widest row that is no title or footer.
std::size_t width_of(std::span<const Glimpse::Line* const> rows) {
  std::vector<std::size_t> figures(rows.size());
  std::ranges::transform(rows, figures.begin(), &Glimpse::Line::figures);
  std::ranges::sort(figures);
  std::size_t width = 0;
  for (const Glimpse::Line* row : rows)
    if (row->figures() >= figures[figures.size() / 2]) width = std::max(width, row->width());
  return width;
}

Column joined(std::span<const Column> words, TableKind kind) {
  std::string name;
  for (const Column& word : words) name += (name.empty() ? "" : " ") + word.name;
  return parse_column(name, kind);
}

void join(Header& header, std::size_t first, std::size_t count) {
  Columns& columns = header.columns;
  columns[first] = joined(std::span(columns).subspan(first, count), header.kind);
  const auto second = columns.begin() + static_cast<std::ptrdiff_t>(first) + 1;
  columns.erase(second, second + static_cast<std::ptrdiff_t>(count) - 1);
}

bool is_unknown(const Column& column) {
  return column.role == Role::other && !column.number;
}

void join_known_names(Header& header, std::size_t width) {
  const Columns& columns = header.columns;
  for (const std::size_t count : {3, 2, 2})
    for (std::size_t first = 0; first + count <= columns.size() && columns.size() + 1 >= width + count;
         ++first) {
      const Column name = joined(std::span(columns).subspan(first, count), header.kind);
      const bool is_pipe_and_end =
          name.word == "pipeend" && std::ranges::count(columns, Role::pipe, &Column::role) == 1;
      if (name.role != Role::other && !name.number && !is_pipe_and_end) join(header, first, count);
    }
}

/// Joins the neighbours that are `close`, if they are exactly as many as must be joined.
template <typename Close>
void join_if_all_fits(Header& header, std::size_t width, Close close) {
  const Columns& columns = header.columns;
  std::vector<std::size_t> joints;
  for (std::size_t first = columns.size() - 1; first-- > 0;)
    if (close(columns[first], columns[first + 1])) joints.push_back(first);
  if (columns.size() != width + joints.size()) return;
  for (const std::size_t first : joints) join(header, first, 2);
}

}  // namespace

bool join_words(Header& header, std::span<const Glimpse::Line* const> rows, std::string_view text) {
  Columns& columns = header.columns;
  std::size_t width = rows.empty() ? columns.size() : width_of(rows);
  if (columns.size() <= width) return true;
  // Such a last column is often empty.
  if (mentions(columns.back().name, "remark note notes comment flag flags status name welder date")) ++width;
  join_known_names(header, width);
  const std::string_view start = text.substr(0, 1 << 16);
  join_if_all_fits(header, width, [&](const Column& left, const Column& right) {
    return (is_unknown(left) || is_unknown(right)) &&
           start.find(left.name + ' ' + right.name) != std::string_view::npos &&
           start.find("  ") != std::string_view::npos;
  });
  join_if_all_fits(header, width, [](const Column& left, const Column& right) {
    return is_unknown(left) && is_unknown(right);
  });
  if (columns.size() <= width) {
    std::vector<std::string_view> names(columns.size());
    std::ranges::transform(columns, names.begin(), &Column::name);
    header = parse_header(names, header.kind);
    return true;
  }
  const auto doubtful = std::ranges::find_if(columns, is_unknown);
  const bool is_harmless = std::none_of(doubtful, columns.end(), [](const Column& column) {
    return column.role != Role::other && column.role != Role::wall && column.role != Role::outside;
  });
  std::transform(doubtful, columns.end(), doubtful,
                 [&](const Column& column) { return Column{is_harmless ? column.name : ""}; });
  if (!is_harmless) columns.resize(width);
  return is_harmless;
}

}  // namespace pipefit
