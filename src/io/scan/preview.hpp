#pragma once

#include <stop_token>

#include "clean/scan_options.hpp"
#include "clean/trace.hpp"

namespace pipefit {

/// What the start of a file of scans looks like, and what comes of it under some options.
struct ScanPreview {
  std::filesystem::path file;
  std::vector<std::string> sheets;
  std::string sheet;
  std::vector<std::string> names;              ///< Of the first columns.
  std::vector<std::vector<std::string>> rows;  ///< The first, as wide as the names.
  std::vector<ColumnUse> uses;                 ///< Empty if the columns are not understood.
  std::string probable_columns;  ///< As --columns takes them; empty if there is no better guess.
  std::string fault;             ///< Why the first end cannot be read; empty if it can.
  std::vector<std::string> notes;

  std::string end;              ///< The first, such as "P1 N".
  std::vector<Sample> samples;  ///< Its first turn, about its centre.
  double diameter_mm = 0;
};

/// Never throws InputError.
ScanPreview preview_file(const std::filesystem::path& file, const ScanOptions& options,
                         const std::stop_token& stop = {});

}  // namespace pipefit
