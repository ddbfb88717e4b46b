#pragma once

#include <span>
#include <vector>

#include "plan/search/graph.hpp"

namespace pipefit::planning {

/// An alternating cycle. It parts nodes 0 and 1, 2 and 3, and so on; it joins nodes 1 and 2, 3 and 4, and
/// so on, and the last to node 0.
struct Exchange {
  std::vector<Node> nodes;
  std::vector<Cost> costs;  ///< Of the pairs joined, in that order.
};

/// A perfect matching, seen as the cycles that it forms with the pipes, and the spares.
class Cover {
 public:
  struct Change {
    int cycles = 0;
    int spares = 0;
  };

  /// Every pair must be an arc of the graph.
  Cover(const Graph& graph, Mates mates);

  const Mates& mates() const { return mates_; }
  /// The cost of the arc that matches the node.
  Cost paid(Node node) const { return paid_[node]; }
  Cost cost() const { return cost_; }
  std::uint32_t spares() const { return spares_; }
  bool together(Node a, Node b) const { return cycle_of_[a / 2] == cycle_of_[b / 2]; }

  std::size_t cycle_count() const { return cycles_.size(); }
  /// The nodes in order round the cycle, each pipe's two side by side. The head's cycle is the first, and
  /// starts with the tail and the lead. Lasts until the next change.
  std::span<const Node> cycle(std::size_t index) const {
    return std::span(laid_out_).subspan(cycles_[index].first, cycles_[index].count);
  }
  /// The pipes of the longest cycle, parted at a weld if need be. After made welds, those of the head's.
  Order longest_string() const;

  Change change_by(std::span<const Node> exchange) const;
  void apply(const Exchange& exchange);

 private:
  struct Run {
    std::uint32_t first = 0;
    std::uint32_t count = 0;
  };

  void lay_out();

  const Graph* graph_;
  Mates mates_;
  std::vector<Cost> paid_;
  Cost cost_ = 0;
  std::uint32_t spares_ = 0;
  std::vector<Node> laid_out_;  ///< Cycle after cycle. A pipe is entered at an even place.
  std::vector<std::uint32_t> places_;
  std::vector<std::uint32_t> cycle_of_;  ///< For each pipe, the place at which its cycle starts.
  std::vector<Run> cycles_;
};

/// The most nodes in an exchange that Cover::change_by() takes.
inline constexpr std::size_t longest_exchange = 128;

}  // namespace pipefit::planning
