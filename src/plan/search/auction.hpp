#pragma once

// A matching of nearly the least cost, in a fifth of the time that the cheapest takes in a large graph.
//
//   1. Every node bids for another (Bertsekas, 1979), with ever smaller raises. That gives the
//      potentials, and cycles of nodes in which each holds the next.
//   2. Every other arc of a cycle is matched. An odd cycle leaves one node over.
//   3. Those are joined in pairs by the cheapest alternating paths that need no blossom.

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "plan/search/graph.hpp"

namespace pipefit::planning {

struct Offer {
  Node to = 0;
  std::int32_t price = 0;
};

/// The offers of node n are those from starts[n] to starts[n + 1]. If a has one to b, then b has the same to
/// a.
struct Market {
  std::vector<std::uint32_t> starts{0};
  std::vector<Offer> offers;

  Node nodes() const { return static_cast<Node>(starts.size() - 1); }
  std::span<const Offer> of(Node node) const {
    return std::span(offers).subspan(starts[node], starts[node + 1] - starts[node]);
  }
};

struct Auctioned {
  Mates mates;  ///< no_node for the few that step 3 could not match.
  /// No offer's price is below the sum of its nodes', so no perfect matching costs less than all of them.
  std::vector<Cost> potentials;
};

/// The market must have a perfect matching. Nothing if the bidding goes on for too long.
std::optional<Auctioned> auction(const Market& market, Cost last_raise, Effort& effort);

}  // namespace pipefit::planning
