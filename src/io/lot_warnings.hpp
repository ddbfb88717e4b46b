#pragma once

#include "io/prepared_lot.hpp"

namespace pipefit {

/// Adds the warnings and notes that come from comparing ends, and a note that sums up all ends' reports.
void add_lot_warnings(PreparedLot& prepared, const Survey& survey, const ScanOptions& options);

}  // namespace pipefit
