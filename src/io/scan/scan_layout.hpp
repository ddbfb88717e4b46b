#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "clean/scan_options.hpp"
#include "clean/survey.hpp"
#include "io/table/columns.hpp"

namespace pipefit {

struct EndName {
  std::string pipe;
  Side side = Side::north;
};

/// The end that a file such as P0001_N.csv is named after.
std::optional<EndName> end_named_by(const std::filesystem::path& path);

/// Where a file's rows keep their samples.
struct ScanLayout {
  struct Value {
    std::size_t column = 0;
    double scale = 1;  ///< To mm or degrees.
  };

  Scan::Form form = Scan::Form::missing;
  std::optional<std::size_t> pipe;
  std::optional<std::size_t> end;
  std::vector<Value> values;  ///< Angle and radius, x and y, or all the radii in order.
  bool overruled_units = false;
};

/// Whether the header sets out to describe scans, even if layout_of() then refuses it.
bool describes_scans(const Header& header);
/// Throws InputError.
ScanLayout layout_of(const Header& header, const ScanOptions& options);

}  // namespace pipefit
