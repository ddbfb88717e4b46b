#include "plan/search/cheapest_matching.hpp"

#include <algorithm>
#include <atomic>

#include "core/parallel.hpp"
#include "plan/search/auction.hpp"
#include "plan/search/blossom.hpp"
#include "plan/search/heaviest_matching.hpp"

namespace pipefit::planning {
namespace {

/// Further arcs are almost never in the cheapest matching, and they slow the search for it.
constexpr std::size_t nearest_arcs = 12;

/// For each node, the hi-lo within which it has `nearest_arcs` arcs.
std::vector<float> cutoffs(const Graph& graph) {
  std::vector<float> cutoff(graph.nodes(), graph.threshold());
  std::atomic<Work> work = 0;
  in_parallel_runs(graph.nodes(), nodes_in_task, [&](std::size_t first, std::size_t last) {
    std::vector<float> hilos;
    Work own = 0;
    for (auto node = static_cast<Node>(first); node < last; ++node) {
      hilos.clear();
      for (const Arc& arc : graph.arcs(node))
        if (graph.allows(node, arc.to)) hilos.push_back(arc.hilo);
      own += 2 * hilos.size();
      if (hilos.size() <= nearest_arcs) continue;
      std::ranges::nth_element(hilos, hilos.begin() + nearest_arcs);
      cutoff[node] = hilos[nearest_arcs];
    }
    work += own;
  });
  graph.effort().spend(work);
  return cutoff;
}

/// Tells the arcs of `known` and each end's nearest.
auto likely_arcs(const Graph& graph, std::span<const Node> known) {
  return [cutoff = cutoffs(graph), known](Node node, const Arc& arc) {
    return arc.hilo <= std::max(cutoff[node], cutoff[arc.to]) || (!known.empty() && known[node] == arc.to);
  };
}

/// On the allowed arcs to which `weigh` gives a positive weight.
template <typename Weigh>
HeaviestMatching match_by(const Graph& graph, Weigh weigh) {
  std::vector<WeightedEdge> edges;
  for (Node node = 0; node < graph.nodes(); ++node) {
    for (const Arc& arc : graph.arcs(node)) {
      if (arc.to < node || !graph.allows(node, arc.to)) continue;
      if (const Cost weight = weigh(node, arc); weight > 0) edges.push_back({node, arc.to, weight});
    }
    graph.effort().spend(100 + graph.arcs(node).size());
  }
  return heaviest_matching(graph.nodes(), edges, [&](Work work) { graph.effort().spend(work); });
}

}  // namespace

std::optional<Mates> cheapest_matching(Graph& graph, const Prices& prices, std::span<const Node> known) {
  // Matching one more node outweighs any prices.
  const Cost reward = (prices.at_threshold + prices.failure + prices.spare) * graph.nodes();
  const auto is_likely = likely_arcs(graph, known);
  HeaviestMatching matching = match_by(graph, [&](Node node, const Arc& arc) {
    return is_likely(node, arc) ? 2 * reward - graph.price(node, arc, prices) : 0;
  });
  if (std::ranges::count(matching.mates, no_node) > 0) return std::nullopt;
  for (Cost& potential : matching.values) potential = reward - potential;
  graph.set_costs(prices, matching.values);
  return std::move(matching.mates);
}

std::optional<Mates> cheap_matching(Graph& graph, const Prices& prices, std::span<const Node> known,
                                    Cost precision) {
  const auto is_likely = likely_arcs(graph, known);
  Market market;
  for (Node node = 0; node < graph.nodes(); ++node) {
    for (const Arc& arc : graph.arcs(node))
      if (is_likely(node, arc))
        market.offers.push_back({arc.to, static_cast<std::int32_t>(graph.price(node, arc, prices))});
    market.starts.push_back(static_cast<std::uint32_t>(market.offers.size()));
  }
  std::optional<Auctioned> found = auction(market, precision, graph.effort());
  if (!found) return std::nullopt;
  graph.set_costs(prices, found->potentials);
  if (!Blossom(graph).complete(found->mates, Outlook::known)) return std::nullopt;
  return std::move(found->mates);
}

std::uint32_t fewest_spares(const Graph& graph) {
  const auto reward = [&](Node node) { return graph.is_open(node) ? Cost{0} : Cost{graph.nodes()}; };
  const Mates mates = match_by(graph, [&](Node node, const Arc& arc) {
                        return reward(node) + reward(arc.to) - (arc.to == far_end(node) ? 1 : 0);
                      }).mates;
  std::uint32_t spare_ends = 0;
  for (Node node = 0; node < graph.nodes(); ++node) {
    if (mates[node] == no_node && !graph.is_open(node)) return graph.nodes();
    if (mates[node] == far_end(node)) ++spare_ends;
  }
  return spare_ends / 2;
}

}  // namespace pipefit::planning
