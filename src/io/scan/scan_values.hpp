#pragma once

#include "io/scan/scan_layout.hpp"
#include "io/table/table.hpp"

namespace pipefit {

/// Reads the numbers of one file's samples. Everything here throws InputError.
class ScanValues {
 public:
  explicit ScanValues(const Header& header) : header_(header) {}

  /// Whether a cell has had a unit of length of its own.
  bool has_seen_unit() const { return has_seen_unit_; }

  /// For the row that comes next.
  void set_figures(std::span<const CellFigure> figures) { figures_ = figures; }
  /// In mm or degrees; NaN for a dropout.
  float value(Row row, ScanLayout::Value place) {
    if (place.column < figures_.size() && place.scale == 1)
      if (const CellFigure figure = figures_[place.column];
          figure.is_known && figure.value >= 0 && figure.value <= largest_value)
        return numbers_.take(figure, row[place.column]);
    return any_value(row, place);
  }
  /// The same, with all its digits if it is far from 0.
  double coordinate(Row row, ScanLayout::Value place);
  /// Call it last: refuses micrometres whose decimal marks may all be thousands separators.
  void check_thousands(bool are_deviations) const;

 private:
  /// No length or angle comes near it, and sums of squares stay finite below it.
  static constexpr double largest_value = 1e7;

  float any_value(Row row, ScanLayout::Value place);
  void watch_thousands(std::string_view text, std::size_t column);

  const Header& header_;
  NumberParser numbers_;
  std::span<const CellFigure> figures_;
  std::string grouped_;  ///< The first number that could have a thousands separator, and its column.
  bool has_seen_unit_ = false;
  bool has_true_decimals_ = false;
  bool has_whole_numbers_ = false;
};

}  // namespace pipefit
