#pragma once

// A plan's outputs as rows of cells, for any format that has those. The project must have a plan.

#include <string>
#include <vector>

#include "project/changes.hpp"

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

std::string csv_of(const OutputTable& table);

}  // namespace pipefit
