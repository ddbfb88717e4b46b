#pragma once

#include <string>
#include <vector>

#include "project/project.hpp"

namespace pipefit {

/// Where the readings contradict the scans, a sentence for each cause that explains them, and for what none
/// does. docs/line.md gives the tests. Needs a plan.
std::vector<std::string> reading_warnings(const Project& project);

}  // namespace pipefit
