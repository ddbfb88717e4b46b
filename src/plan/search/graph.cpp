#include "plan/search/graph.hpp"

#include <algorithm>
#include <cassert>
#include <numeric>
#include <tuple>

#include "core/parallel.hpp"

namespace pipefit::planning {
namespace {

void set_bit(std::uint64_t& bits, unsigned level, bool on) {
  assert(level <= Graph::fence_levels);
  const std::uint64_t bit = std::uint64_t{1} << level;
  bits = on ? bits | bit : bits & ~bit;
}

std::span<const Neighbour> within(std::span<const Neighbour> list, float threshold) {
  return {list.begin(), std::ranges::upper_bound(list, threshold, {}, &Neighbour::hilo)};
}

/// The arcs that are no welds: to the far end, and to and from each wild node.
template <typename Visit>
void visit_free_arcs(const Graph& graph, Node node, const Visit& visit) {
  const Stock& stock = graph.stock();
  if (stock.is_wild(node)) {
    for (Node other = 0; other < stock.tail(); ++other)
      if (stock.may_join(node, other)) visit(other);
  } else if (!stock.is_head(node)) {
    if (graph.most_spares() > 0) visit(far_end(node));
    for (Node other = stock.tail(); other < graph.nodes(); ++other)
      if (stock.is_wild(other) && stock.may_join(node, other)) visit(other);
  }
}

}  // namespace

Graph::Graph(const Stock& stock, float threshold, std::uint32_t needed)
    : stock_(&stock), threshold_(threshold), needed_(needed), fences_(stock.nodes()) {
  assert(needed >= 1 && needed <= stock.pipes());
  starts_.resize(nodes() + 1);
  in_parallel_runs(nodes(), nodes_in_task, [&](std::size_t first, std::size_t last) {
    for (auto node = static_cast<Node>(first); node < last; ++node) {
      std::size_t count = within(stock.neighbours(node), threshold).size();
      visit_free_arcs(*this, node, [&](Node /*other*/) { ++count; });
      starts_[node + 1] = count;
    }
  });
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  arcs_.resize(starts_.back());
  in_parallel_runs(nodes(), nodes_in_task, [&](std::size_t first, std::size_t last) {
    for (auto node = static_cast<Node>(first); node < last; ++node) {
      if (stock.is_wild(node)) fences_[node].real = 0;
      std::size_t at = starts_[node];
      for (const Neighbour& neighbour : within(stock.neighbours(node), threshold))
        arcs_[at++] = {neighbour.node, neighbour.hilo};
      visit_free_arcs(*this, node, [&](Node other) { arcs_[at++] = {other}; });
    }
  });
  effort().spend(arcs_.size());
}

const Arc* Graph::find_arc(Node a, Node b) const {
  if (arcs(b).size() < arcs(a).size()) std::swap(a, b);
  const auto found = std::ranges::find(arcs(a), b, &Arc::to);
  return found == arcs(a).end() ? nullptr : &*found;
}

Cost Graph::price(Node from, const Arc& arc, const Prices& prices) const {
  if (arc.to == far_end(from)) return prices.spare;
  if (stock_->is_wild(from) || stock_->is_wild(arc.to)) return 0;
  const double share = arc.hilo > 0 ? double{arc.hilo} / threshold_ : 0;
  return static_cast<Cost>(share * static_cast<double>(prices.at_threshold)) +
         (arc.hilo > prices.limit ? prices.failure : 0);
}

void Graph::set_costs(const Prices& prices, std::span<const Cost> potentials) {
  in_parallel_runs(nodes(), nodes_in_task, [&](std::size_t first, std::size_t last) {
    for (auto node = static_cast<Node>(first); node < last; ++node) {
      const std::span own(arcs_.data() + starts_[node], arcs_.data() + starts_[node + 1]);
      for (Arc& arc : own) arc.cost = price(node, arc, prices) - potentials[node] - potentials[arc.to];
      std::ranges::sort(own, {}, [](const Arc& arc) { return std::tuple(arc.cost, arc.to); });
    }
  });
  effort().spend(8 * arcs_.size());
}

void Graph::confine_to(std::span<const std::uint32_t> pipes) {
  for (Node node = 0; node < stock_->tail(); ++node) set_fence(fence_levels, node, Fence::spare);
  for (const std::uint32_t pipe : pipes)
    for (const Node node : {2 * pipe, 2 * pipe + 1}) set_fence(fence_levels, node, Fence::none);
  effort().spend(nodes());
}

void Graph::set_member(unsigned level, Node node, bool member) {
  set_bit(fences_[node].member, level, member);
}

void Graph::set_fence(unsigned level, Node node, Fence fence) {
  is_fenced_ = true;
  set_bit(fences_[node].not_in, level, fence == Fence::outside || fence == Fence::spare);
  set_bit(fences_[node].not_out, level, fence == Fence::inside || fence == Fence::spare);
}

}  // namespace pipefit::planning
