#pragma once

// The pipes still to be ordered, renumbered from 0, and what is known of how their ends fit.
//
// Node 2u is the North of pipe u and node 2u + 1 its South. A section of made welds counts as one pipe, with
// its first end for a North, so no search can open it. Unless the string is a ring, one more pipe, the head,
// closes it into a cycle: the head's lead node meets the first pipe and its tail node the last. Both are
// wild, fitting anything, unless welds are made already: then the lead is their free end.

#include <array>
#include <limits>
#include <optional>
#include <span>
#include <vector>

#include "core/pair_source.hpp"
#include "plan/search/effort.hpp"

namespace pipefit::planning {

using Node = std::uint32_t;
inline constexpr Node no_node = std::numeric_limits<Node>::max();

/// Of a loop over all nodes that runs on every core.
inline constexpr std::size_t nodes_in_task = 4096;

/// The far end of the same pipe.
constexpr Node far_end(Node node) {
  return node ^ 1U;
}

/// A string, as the node by which each pipe is entered.
using Order = std::vector<Node>;
/// The node that each node is welded to. A spare is matched to its own far end.
using Mates = std::vector<Node>;

struct Shape {
  std::optional<End> anchor;  ///< The free end of the made welds. A South if no_flip.
  bool no_flip = false;
  bool ring = false;
  std::vector<std::array<End, 2>> sections;  ///< The two free ends of each. They follow the single pipes.
  bool is_closed = false;  ///< The last of those is an end item, and nothing can be welded to its far end.
};

struct Neighbour {
  float hilo = 0;  ///< mm
  Node node = 0;

  friend auto operator<=>(const Neighbour&, const Neighbour&) = default;
};

class Stock {
 public:
  /// Starts from the `at_hand` nearest partners of each end. `pipes` must be ascending.
  Stock(PairSource& pairs, const std::vector<Pipe>& pipes, const Shape& shape, Effort& effort,
        std::size_t at_hand = PairSource::partners_at_hand);

  /// The same pipes, none of which may be turned.
  Stock unturned() const;
  /// Those that are no sections.
  std::vector<Pipe> single_pipes() const;

  const Shape& shape() const { return shape_; }
  PairSource& pairs() const { return *pairs_; }
  Effort& effort() const { return *effort_; }
  /// Without the head.
  std::uint32_t pipes() const { return static_cast<std::uint32_t>(ends_.size() / 2); }
  /// The index among the shape's sections of the pipe with this node, if it is one.
  std::optional<std::size_t> section_of(Node node) const {
    const std::size_t first = pipes() - shape_.sections.size();
    return node / 2 >= first && !is_head(node) ? std::optional(node / 2 - first) : std::nullopt;
  }
  Node nodes() const { return 2 * pipes() + (shape_.ring ? 0 : 2); }
  Node tail() const { return 2 * pipes(); }
  Node lead() const { return tail() + 1; }
  bool is_head(Node node) const { return node >= tail(); }
  bool is_wild(Node node) const { return node == tail() || (node == lead() && !shape_.anchor); }
  bool may_join(Node a, Node b) const { return a / 2 != b / 2 && (!shape_.no_flip || a % 2 != b % 2); }

  /// It fits any node that is not wild by unweldable_mm.
  bool is_dead(Node node) const { return shape_.is_closed && node + 1 == tail(); }

  /// Needs a node that is not wild.
  End end_of(Node node) const;
  /// no_node if the end is not in stock.
  Node node_of(End end) const;

  /// The known partners, nearest first. If a lists b then b lists a. Wild nodes are left out.
  std::span<const Neighbour> neighbours(Node node) const { return lists_[node]; }
  /// Whether the node may have partners within `threshold` that are not known yet. An unknown weld within
  /// a threshold always joins two such nodes.
  bool is_open(Node node, float threshold) const { return reach_[node] <= threshold; }
  /// Every partner nearer than this is known.
  float reach(Node node) const { return reach_[node]; }
  /// The least hi-lo above `threshold` at which a weld becomes possible or a node open.
  float next_above(float threshold) const;
  /// The same for one node and its welds.
  float next_above(Node node, float threshold) const;
  /// The greatest such hi-lo that is at most `threshold`, or 0.
  float last_up_to(float threshold) const;
  /// In mm; 0 with a wild node.
  float hilo(Node a, Node b) const;
  /// As PairSource::fit_within(), for nodes that are not wild.
  std::vector<float> hilos_within(Node node, std::span<const Node> others, float limit) const;

  /// Makes the welds of a string known.
  void learn(const Order& order);
  /// Learns every partner of the first `count` wanted nodes that have unknown ones, as far as the allowance
  /// of fits goes. False if nothing was learnt.
  bool widen(std::span<const Node> wanted, std::size_t count);
  /// Adds to the allowance enough to widen `count` nodes.
  void allow_widening(std::size_t count) { fits_left_ += count * nodes(); }

  /// The node that the pipe at this position is welded to.
  Node node_before(const Order& order, std::size_t position) const {
    return position > 0 ? far_end(order[position - 1]) : shape_.ring ? far_end(order.back()) : lead();
  }
  Mates mates_of(const Order& order) const;
  /// The hi-lo of the weld before each pipe: 0 for the first pipe of an open string.
  std::vector<float> hilos(const Order& order) const;
  float worst(const Order& order) const;

 private:
  void add_pair(Node a, Node b, float hilo);
  void sort_lists();

  PairSource* pairs_;
  std::vector<End> ends_;    ///< By node.
  std::vector<Node> nodes_;  ///< By the index of an end.
  Shape shape_;
  Effort* effort_;
  std::vector<std::vector<Neighbour>> lists_;
  std::vector<std::size_t> sorted_;  ///< The length of each list before pairs were last added.
  std::vector<float> reach_;
  std::size_t fits_left_;
};

}  // namespace pipefit::planning
