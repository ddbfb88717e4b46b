#pragma once

#include "io/table/table.hpp"

namespace pipefit {

/// From the figures in the table's first rows: the choices that its header probably needs to describe scans.
/// Empty if there is no telling. `is_named` says that the file's name gives the end.
std::vector<ColumnChoice> guess_columns(Table& table, bool is_named);

/// For a table of bare numbers: the columns that are x, y and perhaps z, if they turn out to form a ring.
/// Empty if they cannot be.
std::vector<ColumnChoice> bare_coordinates(Table& table, bool is_cloud_file);

}  // namespace pipefit
