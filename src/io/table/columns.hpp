#pragma once

// What a header's names mean.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "io/table/row_reader.hpp"

namespace pipefit {

enum class Role { other, pipe, end, angle, radius, x, y, diameter, length };

struct Column {
  struct Scaled {
    std::size_t place;
    double scale;  ///< To mm.
  };

  std::string name;
  Role role = Role::other;
  std::optional<std::uint32_t> number;  ///< Of "r17".
  std::optional<double> scale;          ///< To mm or degrees, if the name gives a unit.
};

/// The scale of a unit that suits `role`, given as a keyword().
std::optional<double> unit_scale(std::string_view unit, Role role);

/// The first column whose keyword() is one of `words`. For names that have no Role.
std::optional<std::size_t> column_named(std::span<const Column> columns,
                                        std::initializer_list<std::string_view> words);

/// The first column that is named by one of `words`, in their order, and perhaps a unit of length, which is
/// otherwise mm.
std::optional<Column::Scaled> length_column(std::span<const Column> columns,
                                            std::initializer_list<std::string_view> words);

struct Header {
  std::vector<Column> columns;

  /// Whether any column has the role, numbered or not.
  bool has(Role role) const;
  /// The one unnumbered column with the role. Throws InputError if there are two.
  std::optional<std::size_t> find(Role role) const;
  /// Takes the units from a row that holds nothing else, and says whether it was such a row.
  bool take_units(Row row);
};

/// `spaced` joins "Radius (in)" up again where spaces separate the fields.
Header parse_header(Row row, bool spaced);

}  // namespace pipefit
