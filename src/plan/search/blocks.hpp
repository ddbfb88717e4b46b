#pragma once

// A string passes a cut pipe once, so it follows one path through the tree of two-connected blocks.

#include <vector>

#include "plan/search/graph.hpp"

namespace pipefit::planning {

struct Blocks {
  using Pipes = std::vector<std::uint32_t>;

  /// The connected sets of pipes whose blocks can hold the string, largest first and each ascending.
  std::vector<Pipes> roomy;
  Pipes largest;  ///< The largest block.
};

/// By depth-first search (Hopcroft and Tarjan, 1973). A hopeful outlook joins all pipes with an open end.
Blocks find_blocks(const Graph& graph, Outlook outlook);

}  // namespace pipefit::planning
