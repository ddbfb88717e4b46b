#pragma once

// Ends that fit one another at any rotation. Two ends' largest hi-lo is max(max A - min B, max B - min A).

#include <vector>

#include "core/lot.hpp"

namespace pipefit {

struct Families {
  struct OfEnd {
    float min_radius_mm = 0;
    float max_radius_mm = 0;
    /// From 1, by size of bore. 0 for a wide end, whose own radii span more than the limit.
    std::uint32_t family = 0;
  };

  std::vector<OfEnd> ends;
  std::uint32_t count = 0;  ///< The fewest possible.
  /// By pipe: the most pipes that all fit each other, whichever ends meet.
  std::vector<bool> any_order;

  std::size_t item_ends = 0;  ///< They have no family, and are not wide.

  std::size_t wide_ends() const;
  std::size_t any_order_pipes() const;
};

Families find_families(const Lot& lot, float limit_mm);

}  // namespace pipefit
