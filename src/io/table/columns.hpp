#pragma once

// What a header's names mean.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/column_choice.hpp"
#include "io/table/cells.hpp"
#include "io/table/source.hpp"

namespace pipefit {

enum class Role { other, pipe, end, angle, radius, deviation, x, y, z, outside, wall, diameter, length };

struct Column {
  struct Scaled {
    std::size_t place;
    double scale;  ///< To mm.
  };
  /// Of several columns with one role, that with the best claim has it.
  enum class Claim { likely, plain, chosen };

  std::string name;
  std::string word;  ///< The name's keyword(), or the use that the column was chosen for.
  Role role = Role::other;
  Claim claim = Claim::likely;
  std::optional<double> number;  ///< Of "r17", or of a name that is only a number.
  std::optional<double> scale;   ///< To mm or degrees, if the name gives a unit.
};

Column parse_column(std::string name);
/// That of a ColumnChoice's use.
inline Role role_of_use(std::string_view use) {
  return use == "outside" ? Role::outside : parse_column(std::string(use)).role;
}

/// The scale of a unit that suits `role`.
std::optional<double> unit_scale(std::string_view unit, Role role);
/// That of a name's last word, as in "Abstand [mm]".
std::optional<double> trailing_unit(std::string_view name, Role role);
/// Such as "mm" for 1.
std::string_view unit_name(double scale, Role role);
/// In mm or degrees, from a cell that has its own unit, such as "11.85 m" or "39' 6"".
std::optional<double> with_own_unit(std::string_view cell, Role role, NumberParser& numbers);

/// The first column whose word is one of `words`, unless a later one was chosen. For names that have no Role.
std::optional<std::size_t> column_named(std::span<const Column> columns,
                                        std::initializer_list<std::string_view> words);

/// The first column that is named by one of `words`, in their order, and perhaps a unit of length, which is
/// otherwise mm.
std::optional<Column::Scaled> length_column(std::span<const Column> columns,
                                            std::initializer_list<std::string_view> words);

/// A cell as printable text, which is empty if the table lacks the column.
std::string text_in(Row row, std::optional<std::size_t> column);

struct Header {
  std::vector<Column> columns;

  /// Whether any column has the role, numbered or not.
  bool has(Role role) const;
  /// The unnumbered columns with the best claim to the role.
  std::vector<std::size_t> claimants(Role role) const;
  /// The one of those. Throws InputError if there are two.
  std::optional<std::size_t> find(Role role) const;
  /// With no role for the columns whose names only make it likely.
  Header plainly_named() const;

  /// Nothing if the header lacks it.
  std::optional<std::size_t> place_of(const ColumnChoice& choice) const;
  /// Throws InputError for a column that the header lacks.
  void choose(std::span<const ColumnChoice> choices);
  /// Takes the units from a row that holds nothing else, and says whether it was such a row.
  bool take_units(Row row);

  /// Such as "1 'Pipe', 2 'End'".
  std::string spelt() const;
};

/// `spaced` joins "Radius (in)" up again where spaces separate the fields.
Header parse_header(Row row, bool spaced = false);

}  // namespace pipefit
