#pragma once

#include <filesystem>

#include "core/plan_options.hpp"

namespace pipefit {

/// A table with the columns from, to, limit_mm and perhaps name. Throws InputError.
std::vector<Zone> read_zones(const std::filesystem::path& path, const std::string& encoding);

}  // namespace pipefit
