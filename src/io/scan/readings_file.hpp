#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "clean/scan_options.hpp"
#include "io/table/table.hpp"

namespace pipefit {

/// A gauge's reading as an inspector wrote it.
struct WrittenReading {
  std::string weld;  ///< A tag or a running number.
  float hilo_mm = 0;
  std::optional<double> at_deg;
  std::optional<double> at_mm;  ///< On the tape, as the mark is.
  std::optional<double> mark_mm;
  std::string welder;
  std::string date;
  std::string where;  ///< Its file and row, if it has them.
};

struct ReadingsFile {
  std::string name;
  std::string sha256;
  std::vector<WrittenReading> readings;
  std::vector<std::string> notes;
};

inline constexpr std::size_t most_readings = 500'000;

bool find_readings_header(Table& table);

/// Throws InputError for any bad row.
ReadingsFile read_readings(const std::filesystem::path& path, const ScanOptions& options);

}  // namespace pipefit
