#pragma once

#include <optional>
#include <vector>

#include "plan/search/graph.hpp"

namespace pipefit::planning {

/// To "is there a string within the threshold?".
struct Answer {
  std::optional<Order> order;  ///< One that was found; it may have more pipes than needed.
  bool impossible = false;     ///< Proved, whatever the unknown welds are.
  bool cut_short = false;      ///< More work might settle it.
  std::vector<Node> doubtful;  ///< Open nodes whose unknown welds might change the answer, likeliest first.
};

/// Whether the graph fails a quick test that any string passes: that the ends can be matched, with few
/// enough spares, and that the blocks hold a long enough path. `start` may use welds beyond the threshold.
bool ruled_out(Graph graph, Mates start);

/// Matches the ends, joins the cycles, and where one will not join, branches on which of its ends is the
/// first to be welded outside it. Given enough work, that finds a string or exhausts the known welds.
Answer search_for_string(Graph& graph, Mates start, Work budget);

}  // namespace pipefit::planning
