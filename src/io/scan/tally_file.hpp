#pragma once

// Reads a tally's file.

#include <algorithm>
#include <filesystem>

#include <unordered_map>

#include "clean/scan_options.hpp"
#include "clean/survey.hpp"
#include "io/table/table.hpp"

namespace pipefit {

struct TallyFile {
  std::vector<SurveyedPipe> rows;
  std::unordered_map<std::string, std::size_t> places;  ///< In `rows`, by name.
  std::size_t racks_from_above = 0;
  FileLayout layout;
  std::string sheet;
  std::string sha256;
  std::vector<std::string> notes;

  /// Whether a column has that use.
  bool has(std::string_view use) const {
    return std::ranges::count(layout.columns, use, &ColumnUse::use) > 0;
  }
};

/// Whether it finds a tally's header, by the options' columns or as an `earlier` tally with that header was
/// read.
bool find_tally_header(Table& table, const std::string& columns, std::span<const FileLayout> earlier = {});
bool is_tally(const std::filesystem::path& file, const std::string& encoding);

/// That of the options. Throws InputError, also for a fault in the row of any pipe that the survey has.
TallyFile read_tally(const ScanOptions& options, const Survey& survey);

}  // namespace pipefit
