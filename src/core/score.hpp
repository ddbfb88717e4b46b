#pragma once

#include <algorithm>
#include <tuple>

#include "core/limits.hpp"
#include "core/weld_rule.hpp"

namespace pipefit {

/// What makes one string better than another, in every search: the lesser score, key by key. A search leaves
/// the keys that do not concern it at 0.
struct Score {
  std::uint32_t broken = 0;   ///< How far the order is from keeping the yard's rules.
  std::uint32_t failing = 0;  ///< Welds, unless the goal is only the worst of them.
  std::uint32_t lacking = 0;  ///< Pipes too few, or too many.
  std::uint32_t cuts = 0;     ///< Ends to counterbore.
  std::uint32_t excess = 0;   ///< Tenths of its limit by which the worst new weld is worse than any was.
  std::uint32_t changed = 0;  ///< Welds, from what the crew holds.
  std::uint32_t touched = 0;  ///< Welds, from the string that is mended.
  double worst_share = 0;     ///< The greatest share of its limit that a weld takes.
  std::uint32_t over = 0;     ///< Welds that fail, which settle a tie in the worst of them.
  double sum_mm = 0;

  /// A weld that no mark allows outweighs all that merely fail.
  void add_failure(float hilo_mm) { failing += hilo_mm < unweldable_mm ? 1 : limits::max_pipes; }

  void add_weld(float hilo_mm, float limit_mm, bool counts_failing, bool is_changed) {
    if (counts_failing && !passes(hilo_mm, limit_mm)) add_failure(hilo_mm);
    over += passes(hilo_mm, limit_mm) ? 0 : 1;
    changed += is_changed ? 1 : 0;
    worst_share = std::max(worst_share, double{hilo_mm} / limit_mm);
    sum_mm += hilo_mm;
  }

  /// The keys that a mend is to bring to 0.
  auto faults() const { return std::tuple(broken, failing, lacking); }
  bool is_whole() const { return broken == 0 && failing == 0 && lacking == 0; }
  friend auto operator<=>(const Score&, const Score&) = default;
};

}  // namespace pipefit
