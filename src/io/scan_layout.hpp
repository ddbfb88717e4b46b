#pragma once

#include <optional>
#include <vector>

#include "io/columns.hpp"
#include "io/survey.hpp"

namespace pipefit {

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
