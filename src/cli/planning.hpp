#pragma once

#include <optional>

#include "cli/invocation.hpp"
#include "plan/summary.hpp"

namespace pipefit {

struct Planned {
  Project project;         ///< Its plan has no welds if --only-passing found none.
  bool is_stored = false;  ///< The plan is the one that the project holds.
  std::optional<Summary> summary;
  std::optional<Shortfall> shortfall;
};

/// Plans scans, or reports or re-plans a project, as the options ask. The matrix is computed only if the
/// string may change; if so, and with `compare`, the summary and the shortfall come too.
Planned plan_inputs(const Invocation& call, bool compare);

}  // namespace pipefit
