#pragma once

#include "plan/search/graph.hpp"

namespace pipefit::planning {

/// A long string in a graph that allows spares: the better of `start`, cut where it passes the threshold, and
/// what a matching with the fewest spares leads to. Works at it until it has graph.needed() pipes or
/// `enough`, whichever is more, or the budget is spent. Empty if no ring is found.
Order grow_string(Graph& graph, const Order& start, std::uint32_t enough, Work budget);

/// The `count` consecutive pipes with the least worst weld, then the least sum; after made welds, the first.
Order best_run(const Stock& stock, const Order& order, std::uint32_t count);

}  // namespace pipefit::planning
