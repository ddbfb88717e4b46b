#include "plan/search/cover.hpp"

#include <algorithm>
#include <array>
#include <bitset>
#include <cassert>

namespace pipefit::planning {

Cover::Cover(const Graph& graph, Mates mates)
    : graph_(&graph),
      mates_(std::move(mates)),
      paid_(mates_.size()),
      laid_out_(mates_.size()),
      places_(mates_.size()),
      cycle_of_(mates_.size() / 2) {
  for (Node node = 0; node < mates_.size(); ++node) {
    if (mates_[node] < node) continue;
    const Arc* arc = graph.find_arc(node, mates_[node]);
    assert(arc != nullptr);
    paid_[node] = paid_[mates_[node]] = arc->cost;
    cost_ += arc->cost;
  }
  graph.effort().spend(2 * mates_.size());
  lay_out();
}

Order Cover::longest_string() const {
  if (cycles_.empty()) return {};
  const auto pipes = [&](const Run& run) {
    return run.count / 2 - (graph_->stock().is_head(laid_out_[run.first]) ? 1 : 0);
  };
  const auto nodes = cycle(
      graph_->stock().shape().anchor ? 0 : std::ranges::max_element(cycles_, {}, pipes) - cycles_.begin());
  Order order;
  for (std::size_t place = 0; place < nodes.size(); place += 2)
    if (!graph_->stock().is_head(nodes[place])) order.push_back(nodes[place]);
  return order;
}

Cover::Change Cover::change_by(std::span<const Node> exchange) const {
  const std::size_t count = exchange.size();
  assert(count % 2 == 0 && count <= longest_exchange);
  const auto joined_to = [&](std::size_t i) { return (i % 2 == 1 ? i + 1 : i + count - 1) % count; };

  // Parting the pairs leaves stretches, each from an even place to the next of these nodes in its cycle.
  std::array<std::uint32_t, longest_exchange> keys;
  for (std::uint32_t i = 0; i < count; ++i)
    keys[i] = places_[exchange[i]] * std::uint32_t{longest_exchange} + i;
  std::sort(keys.begin(), keys.begin() + static_cast<std::ptrdiff_t>(count));
  const auto index_at = [&](std::size_t rank) { return keys[rank] % longest_exchange; };
  std::array<std::size_t, longest_exchange> stretch_end;
  Change change;
  for (std::size_t first = 0, last = 0; first < count; first = last) {
    while (last < count && together(exchange[index_at(first)], exchange[index_at(last)])) ++last;
    for (std::size_t rank = first + places_[exchange[index_at(first)]] % 2; rank < last; rank += 2) {
      const std::size_t next = rank + 1 < last ? rank + 1 : first;
      stretch_end[index_at(rank)] = index_at(next);
      stretch_end[index_at(next)] = index_at(rank);
    }
    --change.cycles;
  }

  std::bitset<longest_exchange> seen;
  for (std::size_t start = 0; start < count; ++start) {
    if (!seen[start]) ++change.cycles;
    for (std::size_t i = start; !seen[i]; i = joined_to(stretch_end[i])) seen.set(i).set(stretch_end[i]);
    if (exchange[(start + 1) % count] == far_end(exchange[start])) change.spares += start % 2 == 1 ? 1 : -1;
  }
  change.cycles -= change.spares;  // A spare was counted as a cycle of one pipe.
  return change;
}

void Cover::apply(const Exchange& exchange) {
  const std::size_t count = exchange.nodes.size();
#ifndef NDEBUG
  const bool predictable = count <= longest_exchange;
  const Change predicted = predictable ? change_by(exchange.nodes) : Change{};
  const std::size_t cycles = cycle_count() + predicted.cycles;
  const std::uint32_t spares = spares_ + predicted.spares;
#endif
  for (std::size_t i = 0; i < count; i += 2) {
    assert(mates_[exchange.nodes[i]] == exchange.nodes[i + 1]);
    cost_ += exchange.costs[i / 2] - paid_[exchange.nodes[i]];
  }
  for (std::size_t i = 1; i < count; i += 2) {
    const Node a = exchange.nodes[i];
    const Node b = exchange.nodes[(i + 1) % count];
    mates_[a] = b;
    mates_[b] = a;
    paid_[a] = paid_[b] = exchange.costs[i / 2];
  }
  lay_out();
  assert(!predictable || (cycle_count() == cycles && spares_ == spares));
}

void Cover::lay_out() {
  std::ranges::fill(cycle_of_, no_node);
  cycles_.clear();
  spares_ = 0;
  std::uint32_t place = 0;
  const auto walk_from = [&](Node start) {
    const std::uint32_t first = place;
    for (Node node = start; cycle_of_[node / 2] == no_node; node = mates_[far_end(node)]) {
      cycle_of_[node / 2] = first;
      for (const Node end : {node, far_end(node)}) {
        places_[end] = place;
        laid_out_[place++] = end;
      }
    }
    if (place - first == 2) ++spares_;
    if (place - first > 2) cycles_.push_back({first, place - first});
  };
  const Stock& stock = graph_->stock();
  if (!stock.shape().ring) walk_from(stock.tail());
  for (Node node = 0; place < mates_.size(); node += 2) walk_from(node);
  graph_->effort().spend(mates_.size());
}

}  // namespace pipefit::planning
