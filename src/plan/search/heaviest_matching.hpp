#pragma once

// The one use of LEMON. This header must stay valid C++17.

#include <cstdint>
#include <functional>
#include <vector>

namespace pipefit::planning {

struct WeightedEdge {
  std::uint32_t a = 0;
  std::uint32_t b = 0;
  std::int64_t weight = 0;
};

struct HeaviestMatching {
  std::vector<std::uint32_t> mates;  ///< The largest value for an unmatched node.
  /// Each node's dual value with half of that of each blossom around it. An edge's two values add up to
  /// at least its weight, and for most matched edges to no more.
  std::vector<std::int64_t> values;
};

/// A matching of greatest weight. Calls `spend` often with the work done; it may throw to stop the search.
HeaviestMatching heaviest_matching(std::uint32_t nodes, const std::vector<WeightedEdge>& edges,
                                   const std::function<void(std::uint64_t)>& spend);

}  // namespace pipefit::planning
