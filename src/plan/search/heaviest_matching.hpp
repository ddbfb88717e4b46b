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

  // The duals in full, times this scale. Blossoms with no value are left out, and blossom 0 holds every node.
  static constexpr std::int64_t scale = 4;
  struct Blossom {
    std::uint32_t parent = 0;  ///< It comes earlier.
    std::int64_t total = 0;    ///< With the values of those around it.
  };
  std::vector<std::int64_t> own;
  std::vector<std::uint32_t> innermost;
  std::vector<Blossom> blossoms;

  /// No further edge could make the matching heavier unless its weight, scaled, is more than this.
  std::int64_t cover(std::uint32_t a, std::uint32_t b) const {
    std::uint32_t first = innermost[a], second = innermost[b];
    while (first != second)
      first > second ? first = blossoms[first].parent : second = blossoms[second].parent;
    return own[a] + own[b] + blossoms[first].total;
  }
};

/// A matching of greatest weight. Calls `spend` often with the work done; it may throw to stop the search.
HeaviestMatching heaviest_matching(std::uint32_t nodes, const std::vector<WeightedEdge>& edges,
                                   const std::function<void(std::uint64_t)>& spend);

}  // namespace pipefit::planning
