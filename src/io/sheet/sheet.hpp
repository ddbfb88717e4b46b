#pragma once

#include <string>

#include "project/project.hpp"

namespace pipefit {

/// The bytes of the PDF for the crew: a summary page, the welds, and any picking list. The project must have
/// a plan.
std::string marking_sheet(const Project& project);

}  // namespace pipefit
