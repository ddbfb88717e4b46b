#pragma once

#include "plan/counterbore/price_book.hpp"

namespace pipefit::planning {

struct FewestCuts {
  Order order;
  std::uint32_t least_failing = 0;  ///< No string of as many pipes has fewer failing welds,
  std::uint32_t least_cuts = 0;     ///< and none with no more than this one's has fewer cut ends.
};

/// A string as long as `start`, with the fewest failing welds and then the fewest cut ends. The cheapest
/// matching is the bound. Its cycles are merged, and where that costs something, the search branches on the
/// end by which one is left.
FewestCuts fewest_cuts(PriceBook& book, const Order& start);

}  // namespace pipefit::planning
