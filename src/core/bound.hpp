#pragma once

#include <functional>
#include <tuple>
#include <vector>

#include "core/rules.hpp"

namespace pipefit {

/// What no string of as many pipes can beat, in the welds that are still to be made.
struct Bound {
  float worst_mm = 0;              ///< Judged.
  std::vector<End> limiting_ends;  ///< The ends that set that: those to machine or set aside.
  double worst_share = 0;          ///< Of a weld's own limit.
  std::uint32_t failing = 0;
  std::uint32_t cuts = 0;  ///< Of the strings with no more failing welds. It counts those of made welds too.
  bool length_is_proved = false;  ///< Under only_passing: no longer string passes.

  // What it was proved for. Null for no bound.
  std::shared_ptr<const Rules> rules;
  std::uint32_t pipes = 0;

  /// The part of it that still holds for another string under other rules. `judged_mm` measures the welds
  /// that have been made since.
  Bound under(const Rules& now, const String& string,
              const std::function<float(const Weld&)>& judged_mm) const;

  /// By their figures.
  friend bool operator==(const Bound& a, const Bound& b) {
    const auto figures = [](const Bound& one) {
      return std::tie(one.worst_mm, one.limiting_ends, one.worst_share, one.failing, one.cuts,
                      one.length_is_proved);
    };
    return figures(a) == figures(b);
  }
};

}  // namespace pipefit
