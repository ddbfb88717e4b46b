#pragma once

#include <span>
#include <string>
#include <vector>

namespace pipefit {

/// Names that are too long for a column, with "…" for each part that they all share. Numbers stay whole, and
/// no two come out alike. Empty if the names need no shortening, or share nothing.
std::vector<std::string> short_names(std::span<const std::string> names);

}  // namespace pipefit
