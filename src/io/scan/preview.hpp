#pragma once

#include <stop_token>

#include "clean/scan_options.hpp"
#include "clean/trace.hpp"
#include "io/table/refusal.hpp"

namespace pipefit {

/// What the start of a table looks like, and what comes of it under some options.
struct ScanPreview {
  /// Beyond them, only columns in doubt are worth a look.
  static constexpr std::size_t usual_columns = 40;

  std::filesystem::path file;
  TableKind kind = TableKind::scans;
  std::vector<std::string> sheets;
  std::string sheet;
  std::vector<std::string> names;              ///< Of the first columns, up to the last in doubt.
  std::vector<std::vector<std::string>> rows;  ///< The first, as wide as the names.
  std::vector<ColumnUse> uses;                 ///< Empty if the columns are not understood.
  std::string probable_columns;  ///< As --columns takes them; empty if there is no better guess.
  std::string fault;             ///< Why the first end, or another table, cannot be read; empty if it can.
  std::vector<Doubt> doubts;     ///< The columns that the fault is about, or that may stop the whole read.
  std::vector<std::string> notes;

  std::string end;              ///< The first, such as "P1 N".
  std::vector<Sample> samples;  ///< Its first turn, about its centre.
  double diameter_mm = 0;
};

/// A tally is read as it would be for the pipes of the `survey`. Never throws InputError.
ScanPreview preview_file(const std::filesystem::path& file, const ScanOptions& options,
                         const std::stop_token& stop = {}, TableKind kind = TableKind::scans,
                         const Survey& survey = {});

}  // namespace pipefit
