#include "plan/search/heaviest_matching.hpp"

#include <lemon/matching.h>
#include <lemon/smart_graph.h>

#include <limits>

namespace pipefit::planning {
namespace {

using lemon::SmartGraph;

/// LEMON reads weights all through its search, which makes this the place to count work and to stop.
class MeteredWeights {
 public:
  using Key = SmartGraph::Edge;
  using Value = std::int64_t;

  MeteredWeights(const std::vector<WeightedEdge>& edges, const std::function<void(std::uint64_t)>& spend)
      : edges_(&edges), spend_(&spend) {}

  Value operator[](Key edge) const {
    if (++reads_ % reads_per_call == 0) (*spend_)(reads_per_call* work_per_read);
    return (*edges_)[SmartGraph::id(edge)].weight;
  }

 private:
  static constexpr std::uint64_t reads_per_call = 64;
  static constexpr std::uint64_t work_per_read = 32;

  const std::vector<WeightedEdge>* edges_;
  const std::function<void(std::uint64_t)>* spend_;
  mutable std::uint64_t reads_ = 0;
};

using Solver = lemon::MaxWeightedMatching<SmartGraph, MeteredWeights>;

SmartGraph::Node node_at(std::uint32_t index) {
  return SmartGraph::nodeFromId(static_cast<int>(index));
}

}  // namespace

HeaviestMatching heaviest_matching(std::uint32_t nodes, const std::vector<WeightedEdge>& edges,
                                   const std::function<void(std::uint64_t)>& spend) {
  SmartGraph graph;
  graph.reserveEdge(static_cast<int>(edges.size()));
  for (std::uint32_t node = 0; node < nodes; ++node) graph.addNode();
  for (const WeightedEdge& edge : edges) graph.addEdge(node_at(edge.a), node_at(edge.b));
  const MeteredWeights weights(edges, spend);
  Solver solver(graph, weights);
  solver.run();

  HeaviestMatching result;
  for (std::uint32_t node = 0; node < nodes; ++node) {
    const SmartGraph::Node mate = solver.mate(node_at(node));
    result.mates.push_back(mate == lemon::INVALID ? std::numeric_limits<std::uint32_t>::max()
                                                  : static_cast<std::uint32_t>(SmartGraph::id(mate)));
    result.values.push_back(solver.nodeValue(node_at(node)));
  }
  for (int blossom = 0; blossom < solver.blossomNum(); ++blossom) {
    const std::int64_t half = solver.blossomValue(blossom) / 2;
    if (half == 0) continue;
    for (Solver::BlossomIt node(solver, blossom); node != lemon::INVALID; ++node)
      result.values[SmartGraph::id(SmartGraph::Node(node))] += half;
    spend(solver.blossomSize(blossom));
  }
  for (std::int64_t& value : result.values) value /= Solver::dualScale;
  return result;
}

}  // namespace pipefit::planning
