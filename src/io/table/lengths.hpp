#pragma once

#include "io/table/table.hpp"

namespace pipefit {

/// What a kind of figure is in where nothing says so, and what it can then be in line pipe.
struct Plausible {
  double scale;
  double least_mm, most_mm;
  std::string_view subjects;  ///< The words by which a title may speak of it.

  bool admits(double figure, double its_scale) const {
    return figure * its_scale >= least_mm && figure * its_scale <= most_mm;
  }
  /// The usual scales that do, the likeliest first.
  std::vector<double> scales_for(double figure) const;
};

/// That of the row's cell in the column of units; nothing if it has none. Throws a Refusal for one that is
/// not known, or contradicts the name of the column at `place`.
std::optional<double> unit_of_row(const Table& table, Row row, std::size_t place);

/// Reads the lengths of one role in a tally, readings or zones. A unit comes from the cell, the row, the
/// column's name or a title. Everything here throws InputError, and a Refusal for figures that have no unit
/// and are not plausible.
class Lengths {
 public:
  /// The column of units counts only if it `is_main`.
  Lengths(Table& table, Role role, Plausible plausible, bool is_main = false);

  const std::vector<std::size_t>& places() const { return places_; }
  /// Nothing for an empty cell, or if the table has no such column.
  std::optional<double> mm(Row row, NumberParser& numbers, std::size_t which = 0) const;
  /// That of the figures which have none of their own.
  double scale() const { return plausible_.scale; }

 private:
  [[noreturn]] void refuse(double figure, std::size_t place, std::vector<double> scales) const;

  const Table& table_;
  Role role_;
  std::vector<std::size_t> places_;
  Plausible plausible_;
  bool is_main_;
  bool is_stated_ = false;
};

}  // namespace pipefit
