#pragma once

#include <deque>
#include <memory>
#include <string>
#include <vector>

#include "io/table/columns.hpp"

namespace pipefit {

/// The first rows of one view of a file, read as far as they are asked for, and kept.
class Glimpse {
 public:
  struct Line {
    std::uint64_t number = 0;
    std::vector<std::string> texts;
    std::vector<std::string_view> cells;  ///< Of those texts.

    /// The cells that are numbers.
    std::size_t figures() const;
    std::size_t width() const { return without_empty_tail(cells).size(); }
  };

  Glimpse(const Source& source, std::size_t view, TableKind kind)
      : source_(source), view_(view), kind_(kind) {}

  TableKind kind() const { return kind_; }
  Header header_of(Row names) const { return parse_header(names, kind_, is_spaced()); }

  /// From 0. Null past the end, or past a fault: under the wrong separator a whole row is one overlong field.
  const Line* at(std::size_t index);
  /// Up to `most` lines from `first` on, without comments.
  std::vector<const Line*> from(std::size_t first, std::size_t most);

  bool is_spaced() const { return source_.kind() == Source::Kind::text && Source::separators[view_] == ' '; }
  std::string_view text() const { return source_.text(); }

 private:
  const Source& source_;
  std::size_t view_;
  TableKind kind_;
  std::unique_ptr<RowStream> rows_;
  std::deque<Line> lines_;
  bool is_at_end_ = false;
};

/// A pipe may be named "#7", so a comment must stand alone in its row.
bool is_comment(Row row);

}  // namespace pipefit
