#pragma once

#include "report/report.hpp"

namespace pipefit {

/// Something that a job waits for.
struct Due {
  std::string_view what;  ///< Such as "scan".
  std::string detail;
};

/// The most pressing first.
std::vector<Due> what_is_due(const Report& report);

}  // namespace pipefit
