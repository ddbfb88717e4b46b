#pragma once

#include <vector>

#include "core/end.hpp"

namespace pipefit {

/// What no string of as many pipes can beat, in the welds that are still to be made.
struct Bound {
  float worst_mm = 0;              ///< Judged.
  std::vector<End> limiting_ends;  ///< The ends that set that: those to machine or set aside.
  double worst_share = 0;          ///< Of a weld's own limit.
  std::uint32_t failing = 0;
  std::uint32_t cuts = 0;  ///< Of the strings with no more failing welds. It counts those of made welds too.
  bool length_is_proved = false;  ///< Under only_passing: no longer string passes.

  friend bool operator==(const Bound&, const Bound&) = default;
};

}  // namespace pipefit
