#pragma once

#include <span>
#include <string>
#include <vector>

#include "report/gauging.hpp"

namespace pipefit {

/// Where the readings contradict the scans, a sentence for each cause that explains them, and for what none
/// does. docs/line.md gives the tests.
std::vector<std::string> reading_warnings(const Project& project, std::span<const WeldRow> welds,
                                          std::span<const Comparison> readings);

}  // namespace pipefit
