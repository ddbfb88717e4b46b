#pragma once

// Outputs as rows of cells, for any format that has those.

#include <cmath>

#include "core/families.hpp"
#include "project/screening.hpp"
#include "report/columns.hpp"

namespace pipefit {

struct OutputTable {
  std::vector<std::string> header;
  std::vector<std::vector<Cell>> rows;
};

OutputTable plan_table(const Report& report, std::optional<std::uint32_t> only_stalk);
OutputTable changes_table(const Report& report, const Changes& changes);
/// The welds, and then the history.
OutputTable log_table(const Report& report);
/// Throws InputError for a plan that was made without counterbores.
OutputTable counterbore_table(const Report& report);

/// These two have a row for each end, and need no plan. Throws as check_tolerances() does.
OutputTable inspection_table(const PreparedLot& prepared, const Tolerances& tolerances);
OutputTable families_table(const Lot& lot, const Families& families);

/// Excel takes a file for UTF-8 only by its byte order mark, which other programs can do without. This is
/// that mark, if a pipe's name needs it.
std::string_view csv_start(const Lot& lot);
/// "pipe,end,". A spreadsheet will not run the name as a formula.
std::string end_fields(const Lot& lot, End end);
/// The shortest decimal that reads back as the same float.
void append(std::string& text, float value);

/// To one in so many `parts`. The sum turns -0 into 0.
inline double rounded(double value, double parts) {
  return std::round(value * parts) / parts + 0.0;
}

/// The shortest decimal that is this float: 0.4285 and not 0.4284999966621399.
inline double as_printed(float value) {
  double parts = 1;
  for (int decimals = 0; decimals < 22; ++decimals, parts *= 10)
    if (const double decimal = std::nearbyint(value * parts) / parts; static_cast<float>(decimal) == value)
      return decimal;
  return value;
}

/// As a CSV file spells it, before any quoting.
std::string cell_text(const Cell& cell);
std::string csv_of(const OutputTable& table);
/// A workbook of one sheet, in which text stays text. Throws MachineError.
std::string xlsx_of(const OutputTable& table, const std::string& sheet);

}  // namespace pipefit
