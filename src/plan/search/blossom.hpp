#pragma once

#include <span>
#include <vector>

#include "plan/search/graph.hpp"

namespace pipefit::planning {

/// Completes matchings by augmenting paths with blossoms (Edmonds, "Paths, trees, and flowers", 1965).
class Blossom {
 public:
  explicit Blossom(const Graph& graph);

  /// Drops the pairs that the graph does not have.
  void keep_arcs(Mates& mates) const;
  /// Drops the pairs that the fences forbid and matches every node. False at the first that cannot be.
  bool complete(Mates& mates, Outlook outlook);
  /// Matches `root` and keeps the others matched. A hopeful outlook lets open nodes go unmatched.
  bool augment(Node root, Mates& mates, Outlook outlook);
  /// After a failure: nodes that have too few partners between them, the unmatched one first.
  std::span<const Node> crowded() const { return outer_; }

 private:
  enum class Label : std::uint8_t { none, outer, inner };

  void add_outer(Node node);
  Node base_of(Node node);
  Node common_base(Node a, Node b, const Mates& mates);
  void shrink(Node from, Node across, Node base, const Mates& mates);
  void flip(Node node, Mates& mates) const;

  const Graph* graph_;
  std::vector<Label> labels_;
  std::vector<Node> links_;  ///< The next node towards the root, over an unmatched arc.
  std::vector<Node> bases_;  ///< A union-find forest of blossoms.
  std::vector<std::uint64_t> visits_;
  std::uint64_t visit_ = 0;
  std::vector<Node> outer_;
  std::vector<Node> inner_;
};

}  // namespace pipefit::planning
