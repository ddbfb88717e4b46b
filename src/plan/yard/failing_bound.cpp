#include "plan/yard/failing_bound.hpp"

#include <algorithm>
#include <numeric>

#include "plan/search/heaviest_matching.hpp"

namespace pipefit::planning {
namespace {

struct Component {
  std::uint32_t pipes = 0;
  std::uint32_t lone_ends = 0;

  std::uint32_t paths() const { return std::max((lone_ends + 1) / 2, 1U); }
};

std::vector<Component> components_of(const Stock& stock, float limit) {
  // The made welds stand as one more pipe, with an end that meets nothing.
  const Node nodes = stock.shape().anchor ? stock.nodes() : stock.tail();
  std::vector<std::uint32_t> parents(nodes / 2);
  std::iota(parents.begin(), parents.end(), 0);
  const auto root = [&](Node node) {
    std::uint32_t pipe = node / 2;
    while (parents[pipe] != pipe) pipe = parents[pipe] = parents[parents[pipe]];
    return pipe;
  };
  const auto is_open = [&](Node node) { return !stock.is_wild(node) && stock.is_open(node, limit); };
  std::vector<WeightedEdge> edges;
  Node last_open = no_node;
  for (Node node = 0; node < nodes; ++node) {
    if (is_open(node) && last_open != no_node) parents[root(node)] = root(last_open);
    if (is_open(node)) last_open = node;
    for (const auto& [hilo, other] : stock.neighbours(node)) {
      if (hilo > limit) break;
      parents[root(node)] = root(other);
      // Open ends are taken to find partners anyway, so only the others count.
      const int weight = (is_open(node) ? 0 : 1) + (is_open(other) ? 0 : 1);
      if (node < other && weight > 0) edges.push_back({node, other, weight});
    }
  }
  const auto mates = heaviest_matching(nodes, edges, [&](Work work) { stock.effort().spend(work); }).mates;
  std::vector<Component> groups(parents.size());
  for (Node node = 0; node < nodes; ++node) {
    groups[root(node)].pipes += node % 2;
    groups[root(node)].lone_ends += mates[node] == no_node && !is_open(node) ? 1 : 0;
  }
  std::erase_if(groups, [](const Component& group) { return group.pipes == 0; });
  return groups;
}

}  // namespace

std::uint32_t fewest_failing(const Stock& stock, std::uint32_t count, float limit) {
  std::vector<Component> groups = components_of(stock, limit);
  const std::uint32_t spares = stock.pipes() - count;
  std::uint32_t paths = 0;
  for (const Component& group : groups) paths += group.paths();
  paths -= std::min(paths, spares);  // A spare saves at most one.

  // However the spares are chosen, the string needs groups enough to hold it.
  std::ranges::sort(groups, std::greater{}, &Component::pipes);
  std::uint32_t needed = 0;
  for (std::uint32_t held = 0; held < count; ++needed) held += groups[needed].pipes;
  return std::max(paths, needed) - 1;
}

}  // namespace pipefit::planning
