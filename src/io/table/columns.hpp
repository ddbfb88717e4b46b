#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/column_choice.hpp"
#include "io/table/source.hpp"
#include "io/table/vocabulary.hpp"

namespace pipefit {

/// A cell as printable text, which is empty if the table lacks the column.
std::string text_in(Row row, std::optional<std::size_t> column);

struct Header {
  TableKind kind = TableKind::scans;
  std::vector<Column> columns;

  /// Whether any column has the role, numbered or not.
  bool has(Role role) const;
  /// The columns that have the role and no number. Two are refused before rows are read, unless it may
  /// repeat.
  std::vector<std::size_t> claimants(Role role) const;
  /// The first of those.
  std::optional<std::size_t> find(Role role) const;
  /// Whether a column's keyword is `word`.
  bool has_word(std::string_view word) const;
  bool is_chosen(Role role) const;

  /// Nothing if the header lacks it.
  std::optional<std::size_t> place_of(const ColumnChoice& choice) const;
  /// The choice that names that column, in a way that a shell leaves alone.
  ColumnChoice choice_of(std::string_view use, std::size_t place, std::string_view unit = {}) const;
  /// Throws InputError for a column that the header lacks.
  void choose(std::span<const ColumnChoice> choices);
  /// Takes the units from a row that holds nothing else, and says whether it was such a row.
  bool take_units(Row row);

  /// Such as "'Pipe'", or "column 1" for one without a name.
  std::string title_of(std::size_t place) const;
  /// Such as "1 'Pipe', 2 'End'".
  std::string spelt() const;
  /// Tells files with these names from others.
  std::string sha256() const;
};

/// `spaced` joins "Radius (in)" up again where spaces separate the fields.
Header parse_header(Row row, TableKind kind, bool spaced = false);

}  // namespace pipefit
