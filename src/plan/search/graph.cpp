#include "plan/search/graph.hpp"

#include <algorithm>
#include <cassert>
#include <tuple>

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

}  // namespace

Graph::Graph(const Stock& stock, float threshold, std::uint32_t needed)
    : stock_(&stock), threshold_(threshold), needed_(needed), starts_{0}, fences_(stock.nodes()) {
  assert(needed >= 1 && needed <= stock.pipes());
  constexpr std::size_t other_arcs = 5;  // To the far end, and to and from each wild node.
  std::size_t count = 0;
  for (Node node = 0; node < nodes(); ++node)
    count += within(stock.neighbours(node), threshold).size() + other_arcs;
  arcs_.reserve(count);
  for (Node node = 0; node < nodes(); ++node) {
    if (stock.is_wild(node)) fences_[node].real = 0;
    add_arcs(node);
    starts_.push_back(arcs_.size());
    effort().spend(arcs(node).size());
  }
}

void Graph::add_arcs(Node node) {
  const Stock& stock = *stock_;
  for (const Neighbour& neighbour : within(stock.neighbours(node), threshold_))
    arcs_.push_back({neighbour.node, neighbour.hilo});
  if (stock.is_wild(node)) {
    for (Node other = 0; other < stock.tail(); ++other)
      if (stock.may_join(node, other)) arcs_.push_back({other});
  } else if (!stock.is_head(node)) {
    if (most_spares() > 0) arcs_.push_back({far_end(node)});
    for (Node other = stock.tail(); other < nodes(); ++other)
      if (stock.is_wild(other) && stock.may_join(node, other)) arcs_.push_back({other});
  }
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
  return static_cast<Cost>(share * static_cast<double>(prices.at_threshold));
}

void Graph::set_costs(const Prices& prices, std::span<const Cost> potentials) {
  for (Node node = 0; node < nodes(); ++node) {
    const std::span own(arcs_.data() + starts_[node], arcs_.data() + starts_[node + 1]);
    for (Arc& arc : own) arc.cost = price(node, arc, prices) - potentials[node] - potentials[arc.to];
    std::ranges::sort(own, {}, [](const Arc& arc) { return std::tuple(arc.cost, arc.to); });
    effort().spend(8 * own.size());
  }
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
  set_bit(fences_[node].not_in, level, fence == Fence::outside || fence == Fence::spare);
  set_bit(fences_[node].not_out, level, fence == Fence::inside || fence == Fence::spare);
}

}  // namespace pipefit::planning
