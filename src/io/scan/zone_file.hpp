#pragma once

#include <filesystem>

#include "clean/scan_options.hpp"
#include "core/plan_options.hpp"
#include "io/table/table.hpp"

namespace pipefit {

bool find_zones_header(Table& table);

/// A table with the columns from, to, limit_mm and perhaps name. Throws InputError.
std::vector<Zone> read_zones(const std::filesystem::path& path, const ScanOptions& options);

}  // namespace pipefit
