#pragma once

#include <cmath>
#include <limits>
#include <span>
#include <vector>

#include "plan/search/stock.hpp"

namespace pipefit::planning {

/// Whole numbers, so that sums are exact and no search can cycle on rounding errors.
using Cost = std::int64_t;
inline constexpr Cost any_cost = std::numeric_limits<Cost>::max() / 4;

/// The cost of a weld at the graph's threshold, when welds are priced by hi-lo.
inline constexpr Cost full_cost = Cost{1} << 24;

struct Prices {
  Cost at_threshold = 0;  ///< A weld costs this times its share of the threshold.
  Cost spare = 0;
  float limit = INFINITY;  ///< A weld over this costs `failure` more.
  Cost failure = 0;
};

struct Arc {
  Node to = 0;
  float hilo = 0;  ///< mm; 0 to a wild node or to the pipe's own far end
  Cost cost = 0;
};

/// Whether to count on the known welds alone, or on any that open nodes may still have. What is impossible
/// with a hopeful outlook is proved impossible.
enum class Outlook { known, hopeful };

/// Where one end must be welded, relative to a set of pipes. A wild node is inside every set, and a spare
/// end is not welded outside.
enum class Fence { none, inside, outside, spare };

/// The known welds within a threshold. A string is a perfect matching here that, with the pipes, forms one
/// cycle. If fewer pipes are needed than are in stock, an arc between a pipe's own ends makes it a spare.
class Graph {
 public:
  /// A branching search may fence this many sets at once.
  static constexpr unsigned fence_levels = 63;

  Graph(const Stock& stock, float threshold, std::uint32_t needed);

  const Stock& stock() const { return *stock_; }
  Effort& effort() const { return stock_->effort(); }
  float threshold() const { return threshold_; }
  std::uint32_t needed() const { return needed_; }
  std::uint32_t most_spares() const { return stock_->pipes() - needed_; }
  Node nodes() const { return stock_->nodes(); }
  bool is_open(Node node) const { return stock_->is_open(node, threshold_); }

  /// Cheapest first.
  std::span<const Arc> arcs(Node node) const { return arcs_between(node, node + 1); }
  /// Those of both ends of a pipe.
  std::span<const Arc> pipe_arcs(std::uint32_t pipe) const { return arcs_between(2 * pipe, 2 * pipe + 2); }
  /// Null if there is none.
  const Arc* find_arc(Node a, Node b) const;

  Cost price(Node from, const Arc& arc, const Prices& prices) const;
  /// Sets each arc's cost to its price less the potentials of its two nodes. That shifts the cost of all
  /// perfect matchings alike.
  void set_costs(const Prices& prices, std::span<const Cost> potentials);

  /// Puts a node in or out of a level's set.
  void set_member(unsigned level, Node node, bool member);
  void set_fence(unsigned level, Node node, Fence fence);
  /// Makes spares of all pipes but these, by fences on a level of their own.
  void confine_to(std::span<const std::uint32_t> pipes);
  /// Whether the fences let an arc be used.
  bool allows(Node a, Node b) const {
    if (!is_fenced_) return true;
    const Fences& first = fences_[a];
    const Fences& second = fences_[b];
    if (b == far_end(a)) return ((first.not_in & ~first.not_out) | (second.not_in & ~second.not_out)) == 0;
    const std::uint64_t apart = (first.member ^ second.member) & first.real & second.real;
    return ((apart & (first.not_out | second.not_out)) | (~apart & (first.not_in | second.not_in))) == 0;
  }

 private:
  /// One bit a level.
  struct Fences {
    std::uint64_t real = ~std::uint64_t{0};  ///< 0 for a wild node.
    std::uint64_t member = 0;
    std::uint64_t not_in = 0;
    std::uint64_t not_out = 0;
  };

  std::span<const Arc> arcs_between(Node first, Node last) const {
    return {arcs_.data() + starts_[first], arcs_.data() + starts_[last]};
  }

  const Stock* stock_;
  float threshold_;
  std::uint32_t needed_;
  std::vector<std::size_t> starts_;
  std::vector<Arc> arcs_;
  std::vector<Fences> fences_;
  bool is_fenced_ = false;  ///< Until a fence is set, they need not be fetched.
};

}  // namespace pipefit::planning
