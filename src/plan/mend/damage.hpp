#pragma once

#include <algorithm>

#include "core/issued.hpp"

namespace pipefit {

/// What a mend is to put right, beyond any pipes in the string that are no longer usable.
struct Damage {
  std::uint32_t wanted_pipes = 0;
  /// A weld that failed before is left alone, unless all are to be mended or it has one of these ends.
  bool every_failing_weld = false;
  std::vector<End> suspects;
  /// The rules' first section ends on a pipe that the crew took out of turn, in place of the next in the
  /// string.
  bool has_swap = false;
  /// Only a change of rules has made welds fail, which is no cause to turn stretches of the string round.
  bool is_by_rules = false;
  /// The last revision, if there is one. Changes are counted from it.
  const Issued* issued = nullptr;

  bool suspects_weld(const Weld& weld) const {
    return every_failing_weld ||
           std::ranges::count(suspects, weld.fixed) + std::ranges::count(suspects, weld.loose) > 0;
  }
};

}  // namespace pipefit
