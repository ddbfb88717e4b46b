#pragma once

#include <optional>
#include <vector>

#include "project/project.hpp"

namespace pipefit {

/// All that a crew must be told to get from one plan to another.
struct Changes {
  struct OfWeld {
    Tag tag;
    std::optional<Mark> was;
    std::optional<std::uint32_t> now;  ///< The weld's index.
  };

  /// Stalks count from 0. A pipe that joins or leaves the string has only one.
  struct OfPipe {
    Pipe pipe = 0;
    std::optional<std::uint32_t> was;
    std::optional<std::uint32_t> now;

    bool moves() const { return was && now; }
  };

  const Revision* since = nullptr;  ///< Null if they count from a sort.
  std::vector<OfWeld> welds;        ///< By tag.
  std::vector<OfPipe> pipes;
  /// The indices of welds that are the same, but now await a scan, or no longer do.
  std::vector<std::uint32_t> suspended, resumed;
  bool first_seam_moved = false;

  bool empty() const {
    return welds.empty() && pipes.empty() && suspended.empty() && resumed.empty() && !first_seam_moved;
  }
};

Changes changes_between(const Issued& was, const Plan& now);

/// Since the project's baseline. Needs a plan.
Changes changes_of(const Project& project);

/// What the last revision changed, of a project that has not been edited since.
Changes changes_by_last_issue(const Project& project);

}  // namespace pipefit
