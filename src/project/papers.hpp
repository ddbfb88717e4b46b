#pragma once

#include <cstdint>
#include <optional>

namespace pipefit {

/// What an output shows of a plan.
struct Papers {
  enum class Kind {
    plan,
    changes,  ///< Since the baseline.
    changes_by_last_issue,
    log
  };

  Kind kind = Kind::plan;
  std::optional<std::uint32_t> stalk;  ///< From 1. Only of a plan.
};

}  // namespace pipefit
