#pragma once

// A plan's outputs as rows of cells, for any format that has those. The project must have a plan.

#include <string>
#include <vector>

#include "core/families.hpp"
#include "project/changes.hpp"
#include "project/screening.hpp"

namespace pipefit {

struct TableCell {
  enum class Kind { text, number, flag };

  std::string text;  ///< As a CSV file spells it, before any quoting.
  Kind kind = Kind::text;
};

struct OutputTable {
  std::vector<std::string> header;
  std::vector<std::vector<TableCell>> rows;
};

OutputTable plan_table(const Project& project, std::optional<std::uint32_t> only_stalk);
OutputTable changes_table(const Project& project, const Changes& changes);
/// The welds, and then the history.
OutputTable log_table(const Project& project);

/// Throws InputError for a plan that was made without counterbores.
OutputTable counterbore_table(const Project& project);

/// These two have a row for each end, and need no plan. Throws as check_tolerances() does.
OutputTable inspection_table(const PreparedLot& prepared, const Tolerances& tolerances);
OutputTable families_table(const Lot& lot, const Families& families);

std::string csv_of(const OutputTable& table);
/// A workbook of one sheet, in which text stays text. Throws MachineError.
std::string xlsx_of(const OutputTable& table, const std::string& sheet);

}  // namespace pipefit
