#include "plan/search/heaviest_matching.hpp"

#include <lemon/matching.h>

#include <algorithm>
#include <limits>
#include <utility>

#include "plan/search/packed_graph.hpp"

namespace pipefit::planning {
namespace {

/// LEMON reads weights all through its search, which makes this the place to count work and to stop.
class MeteredWeights {
 public:
  using Key = PackedGraph::Edge;
  using Value = std::int64_t;

  MeteredWeights(const PackedGraph& graph, const std::function<void(std::uint64_t)>& spend)
      : graph_(&graph), spend_(&spend) {}

  Value operator[](Key edge) const {
    if (++reads_ % reads_per_call == 0) (*spend_)(reads_per_call* work_per_read);
    return graph_->weight(edge);
  }

 private:
  static constexpr std::uint64_t reads_per_call = 64;
  static constexpr std::uint64_t work_per_read = 32;

  const PackedGraph* graph_;
  const std::function<void(std::uint64_t)>* spend_;
  mutable std::uint64_t reads_ = 0;
};

using Solver = lemon::MaxWeightedMatching<PackedGraph, MeteredWeights>;

PackedGraph::Node node_at(std::uint32_t index) {
  return PackedGraph::nodeFromId(static_cast<int>(index));
}

}  // namespace

HeaviestMatching heaviest_matching(std::uint32_t nodes, const std::vector<WeightedEdge>& edges,
                                   const std::function<void(std::uint64_t)>& spend) {
  PackedGraph graph;
  graph.assign(nodes, edges);
  const MeteredWeights weights(graph, spend);
  Solver solver(graph, weights);
  solver.run();

  HeaviestMatching result;
  for (std::uint32_t node = 0; node < nodes; ++node) {
    const PackedGraph::Node mate = solver.mate(node_at(node));
    result.mates.push_back(mate == lemon::INVALID ? std::numeric_limits<std::uint32_t>::max()
                                                  : static_cast<std::uint32_t>(PackedGraph::id(mate)));
    result.values.push_back(solver.nodeValue(node_at(node)));
  }
  static_assert(Solver::dualScale == HeaviestMatching::scale);
  result.own = result.values;
  result.innermost.resize(nodes);
  result.blossoms.resize(1);
  std::vector<int> valued;
  for (int blossom = 0; blossom < solver.blossomNum(); ++blossom)
    if (solver.blossomValue(blossom) > 0) valued.push_back(blossom);
  std::stable_sort(valued.begin(), valued.end(),
                   [&](int a, int b) { return solver.blossomSize(a) > solver.blossomSize(b); });
  for (const int blossom : valued) {
    const auto index = static_cast<std::uint32_t>(result.blossoms.size());
    std::uint32_t parent = 0;
    for (Solver::BlossomIt member(solver, blossom); member != lemon::INVALID; ++member) {
      const int node = PackedGraph::id(PackedGraph::Node(member));
      result.values[node] += solver.blossomValue(blossom) / 2;
      parent = std::exchange(result.innermost[node], index);
    }
    result.blossoms.push_back({parent, result.blossoms[parent].total + solver.blossomValue(blossom)});
    if (solver.blossomValue(blossom) > 1) spend(solver.blossomSize(blossom));
  }
  for (std::int64_t& value : result.values) value /= Solver::dualScale;
  return result;
}

}  // namespace pipefit::planning
