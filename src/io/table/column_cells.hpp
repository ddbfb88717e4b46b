#pragma once

#include <algorithm>
#include <set>
#include <span>
#include <string_view>
#include <vector>

#include "io/table/glimpse.hpp"

namespace pipefit {

using Lines = std::vector<const Glimpse::Line*>;

/// What one column holds in some of a table's rows.
struct ColumnCells {
  ColumnCells(const Lines& lines, std::size_t its_place);

  /// Whether most of the cells that are filled are numbers.
  bool is_numeric() const { return 2 * finite.size() > texts.size(); }
  bool is_constant() const;
  bool counts_rows() const;
  /// Whether it mostly rises, or mostly falls.
  bool sweeps() const;
  /// These need a number in it. The spread is a share of the median.
  double median() const;
  double spread() const;
  /// Whether most of the cells that are filled pass the test.
  bool mostly(const auto& test) const { return 2 * std::ranges::count_if(texts, test) > std::ssize(texts); }

  std::size_t place;
  std::vector<std::string_view> texts;  ///< Those that are filled.
  std::set<std::string_view> words;     ///< Those of them that are no numbers, once each.
  std::vector<double> values;           ///< One for each row; NaN where it has no number.
  std::vector<double> finite;
  bool has_decimals = false;
};

}  // namespace pipefit
