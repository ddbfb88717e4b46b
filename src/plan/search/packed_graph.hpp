#pragma once

// A fixed graph for LEMON, with each node's edges and their weights side by side in memory. LEMON's own
// graphs link them in lists, and a matching of many thousand nodes then spends most of its time waiting for
// the next. This header must stay valid C++17.

#include <lemon/core.h>
// It needs the former.
#include <lemon/bits/graph_extender.h>

#include <numeric>
#include <vector>

#include "plan/search/heaviest_matching.hpp"

namespace pipefit::planning {

class PackedGraphBase {
 public:
  using Graph = PackedGraphBase;
  using NodeNumTag = lemon::True;
  using EdgeNumTag = lemon::True;

  /// Each `Kind` is compared only with its own.
  template <int Kind>
  struct Item {
    bool operator==(const Item& other) const { return id == other.id; }
    bool operator!=(const Item& other) const { return id != other.id; }
    bool operator<(const Item& other) const { return id < other.id; }

    bool operator==(lemon::Invalid /*none*/) const { return id == -1; }
    bool operator!=(lemon::Invalid /*none*/) const { return id != -1; }

    int id = -1;
  };
  struct Node : Item<0> {
    Node() = default;
    Node(lemon::Invalid /*none*/) {}
    explicit Node(int its_id) : Item{its_id} {}
  };
  /// An edge or an arc also knows one of the two slots that describe it.
  struct Edge : Item<1> {
    Edge() = default;
    Edge(lemon::Invalid /*none*/) {}
    Edge(int its_id, int its_slot) : Item{its_id}, slot(its_slot) {}

    int slot = 0;
  };
  /// Arc 2e + 1 leads from edge e's `a` to its `b`, and arc 2e back.
  struct Arc : Item<2> {
    Arc() = default;
    Arc(lemon::Invalid /*none*/) {}
    Arc(int its_id, int its_slot) : Item{its_id}, slot(its_slot) {}
    operator Edge() const { return {id >> 1, slot}; }

    int slot = 0;
  };

  void assign(std::uint32_t nodes, const std::vector<WeightedEdge>& edges) {
    starts_.assign(nodes, 1);  // Each node's slots end in an empty one.
    for (const WeightedEdge& edge : edges) ++starts_[edge.a], ++starts_[edge.b];
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    slots_.resize(2 * edges.size() + nodes + prefetched);
    owners_.resize(slots_.size());
    for (int& start : starts_) --start;
    const auto add = [&](std::uint32_t owner, int arc, std::uint32_t other, std::int64_t weight) {
      slots_[--starts_[owner]] = {arc, static_cast<int>(other), weight};
      owners_[starts_[owner]] = static_cast<int>(owner);
    };
    for (const auto& [a, b, weight] : edges) {
      add(b, 2 * edgeNum(), a, weight);
      add(a, 2 * edgeNum() + 1, b, weight);
      edge_slots_.push_back(starts_[a]);
    }
  }

  std::int64_t weight(Edge edge) const { return slots_[edge.slot].weight; }

  int nodeNum() const { return static_cast<int>(starts_.size()); }
  int edgeNum() const { return static_cast<int>(edge_slots_.size()); }
  int maxNodeId() const { return nodeNum() - 1; }
  int maxEdgeId() const { return edgeNum() - 1; }
  int maxArcId() const { return 2 * edgeNum() - 1; }
  static int id(Node node) { return node.id; }
  static int id(Edge edge) { return edge.id; }
  static int id(const Arc& arc) { return arc.id; }
  static Node nodeFromId(int id) { return Node(id); }
  Edge edgeFromId(int id) const { return {id, id < 0 ? 0 : edge_slots_[id]}; }
  Arc arcFromId(int id) const { return {id, edgeFromId(id >> 1).slot}; }

  Node source(const Arc& arc) const { return target({arc.id ^ 1, arc.slot}); }
  Node target(const Arc& arc) const {
    return Node(arc.id == slots_[arc.slot].out ? slots_[arc.slot].other : owners_[arc.slot]);
  }
  Node u(Edge edge) const { return target(direct(edge, false)); }
  Node v(Edge edge) const { return target(direct(edge, true)); }
  static bool direction(const Arc& arc) { return (arc.id & 1) == 1; }
  static Arc direct(Edge edge, bool forward) { return {2 * edge.id + (forward ? 1 : 0), edge.slot}; }

  void first(Node& node) const { node.id = maxNodeId(); }
  void first(Edge& edge) const { edge = edgeFromId(maxEdgeId()); }
  void first(Arc& arc) const { arc = arcFromId(maxArcId()); }
  static void next(Node& node) { --node.id; }
  void next(Edge& edge) const { edge = edgeFromId(edge.id - 1); }
  void next(Arc& arc) const { arc = arcFromId(arc.id - 1); }
  void firstOut(Arc& arc, Node node) const { arc = out_at(first_slot(node)); }
  void firstIn(Arc& arc, Node node) const { arc = in_at(first_slot(node)); }
  void nextOut(Arc& arc) const { arc = out_at(arc.slot + 1); }
  void nextIn(Arc& arc) const { arc = in_at(arc.slot + 1); }

 private:
  static constexpr int prefetched = 20;  ///< Slots; four fill a cache line.

  struct Slot {
    int out = -1;  ///< The arc from the node that owns the slot.
    int other = 0;
    std::int64_t weight = 0;
  };

  Arc out_at(int slot) const { return {slots_[slot].out, slot}; }
  Arc in_at(int slot) const { return slots_[slot].out < 0 ? Arc() : Arc(slots_[slot].out ^ 1, slot); }

  int first_slot(Node node) const {
    const int first = starts_[node.id];
    for (int ahead = 4; ahead <= prefetched; ahead += 4) __builtin_prefetch(&slots_[first + ahead]);
    return first;
  }

  std::vector<int> starts_;
  std::vector<Slot> slots_;
  std::vector<int> owners_;  ///< By slot.
  std::vector<int> edge_slots_;
};

using PackedGraph = lemon::GraphExtender<PackedGraphBase>;

}  // namespace pipefit::planning
