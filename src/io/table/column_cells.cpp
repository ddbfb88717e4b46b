#include "io/table/column_cells.hpp"

#include <cmath>
#include <functional>

namespace pipefit {
namespace {

double ranked(std::vector<double> values, double share) {
  const auto nth = values.begin() + std::lround(share * static_cast<double>(values.size() - 1));
  std::ranges::nth_element(values, nth);
  return *nth;
}

}  // namespace

ColumnCells::ColumnCells(const Lines& lines, std::size_t its_place) : place(its_place) {
  for (const Glimpse::Line* line : lines) {
    const std::string_view cell = field(line->cells, place);
    if (words.contains(cell)) {
      texts.push_back(cell);
      values.push_back(NAN);
      continue;
    }
    NumberParser numbers;
    const bool has_one_mark =
        cell.find('.') == std::string_view::npos || cell.find(',') == std::string_view::npos;
    const double value = has_one_mark ? figure_or_fraction(cell, numbers).value_or(INFINITY) : INFINITY;
    if (!std::isnan(value)) texts.push_back(cell);
    values.push_back(std::isfinite(value) ? value : NAN);
    if (std::isinf(value)) words.insert(cell);
    if (!std::isfinite(value)) continue;
    finite.push_back(value);
    has_decimals |= cell.find_first_of(".,/") != std::string_view::npos;
  }
}

bool ColumnCells::is_constant() const {
  return std::ranges::adjacent_find(finite, std::not_equal_to()) == finite.end();
}

bool ColumnCells::counts_rows() const {
  return !has_decimals && finite.size() > 2 &&
         std::ranges::adjacent_find(finite, [](double a, double b) { return b != a + 1; }) == finite.end();
}

bool ColumnCells::sweeps() const {
  double net = 0;
  for (std::size_t k = 1; k < finite.size(); ++k)
    net += finite[k] > finite[k - 1] ? 1 : finite[k] < finite[k - 1] ? -1 : 0;
  return std::abs(net) > 0.7 * static_cast<double>(finite.size());
}

double ColumnCells::median() const {
  return ranked(finite, 0.5);
}

double ColumnCells::spread() const {
  return (ranked(finite, 0.9) - ranked(finite, 0.1)) / std::abs(median());
}

}  // namespace pipefit
