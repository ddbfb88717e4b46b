#pragma once

// Reads a tally's file.

#include <algorithm>
#include <filesystem>
#include <set>
#include <unordered_map>

#include "clean/scan_options.hpp"
#include "clean/survey.hpp"

namespace pipefit {

struct TallyFile {
  std::vector<SurveyedPipe> rows;
  std::unordered_map<std::string, std::size_t> places;  ///< In `rows`, by name.
  std::vector<double> plain_lengths;                    ///< Those for which nothing gave a unit.
  std::set<std::string> unknown_statuses;               ///< In quotes.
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

bool is_tally(const std::filesystem::path& file, const std::string& encoding);

/// That of the options. Throws InputError, also for a fault in the row of any pipe that the survey has.
TallyFile read_tally(const ScanOptions& options, const Survey& survey);

}  // namespace pipefit
