#include "plan/search/simple_orders.hpp"

#include <algorithm>
#include <deque>
#include <limits>
#include <utility>

namespace pipefit::planning {
namespace {

constexpr std::size_t hasty_pipes = 32;
constexpr Neighbour none{std::numeric_limits<float>::infinity(), no_node};

class Greedy {
 public:
  Greedy(const Stock& stock, Greed greed) : stock_(&stock), greed_(greed), used_(stock.nodes() / 2, true) {
    for (std::uint32_t pipe = 0; pipe < stock.pipes(); ++pipe) {
      unused_.push_back(pipe);
      used_[pipe] = false;
    }
  }

  Order run(std::uint32_t count) {
    const bool anchored = stock_->shape().anchor.has_value();
    std::deque<Node> order;
    if (!anchored) order.push_back(take(0));
    // Each free end's nearest partner. Once that is used, its hi-lo is still a floor for the next one's.
    constexpr Neighbour unknown{0, no_node};
    Neighbour front = anchored ? none : unknown;
    Neighbour back = unknown;
    while (order.size() < count) {
      const bool at_front = front.hilo < back.hilo;
      Neighbour& nearest = at_front ? front : back;
      if (nearest.node == no_node || used_[nearest.node / 2]) {
        nearest = nearest_unused(at_front        ? order.front()
                                 : order.empty() ? stock_->lead()
                                                 : far_end(order.back()));
      } else if (at_front) {
        order.push_front(far_end(take(std::exchange(front, unknown).node)));
      } else {
        order.push_back(take(std::exchange(back, unknown).node));
      }
    }
    return {order.begin(), order.end()};
  }

 private:
  Node take(Node node) {
    used_[node / 2] = true;
    unused_.erase(std::ranges::lower_bound(unused_, node / 2));
    return node;
  }

  Neighbour nearest_unused(Node from) const {
    const float reach = stock_->reach(from);
    Neighbour nearest = none;
    for (const Neighbour& neighbour : stock_->neighbours(from)) {
      if (used_[neighbour.node / 2]) continue;
      if (neighbour.hilo < reach) return neighbour;
      nearest = neighbour;
      break;
    }
    if (greed_ == Greed::exact) return nearest_of_all(from);
    std::size_t tried = 0;
    for (const std::uint32_t pipe : unused_) {
      // No unknown partner is nearer than the reach.
      if (nearest.hilo <= reach || ++tried > hasty_pipes) break;
      for (const Node node : {2 * pipe, 2 * pipe + 1})
        if (stock_->may_join(from, node))
          nearest = std::min(nearest, {stock_->hilos_within(from, {&node, 1}, nearest.hilo).front(), node});
    }
    return nearest;
  }

  /// In ever larger batches, each of which gives up at the nearest so far.
  Neighbour nearest_of_all(Node from) const {
    Neighbour nearest = none;
    std::vector<Node> batch;
    auto pipe = unused_.begin();
    for (std::size_t size = 16; pipe != unused_.end() && nearest.hilo > stock_->reach(from); size *= 4) {
      for (batch.clear(); pipe != unused_.end() && batch.size() < size; ++pipe)
        for (const Node node : {2 * *pipe, 2 * *pipe + 1})
          if (stock_->may_join(from, node)) batch.push_back(node);
      const std::vector<float> hilos = stock_->hilos_within(from, batch, nearest.hilo);
      for (std::size_t k = 0; k < batch.size(); ++k) nearest = std::min(nearest, {hilos[k], batch[k]});
    }
    return nearest;
  }

  const Stock* stock_;
  Greed greed_;
  std::vector<bool> used_;
  std::vector<std::uint32_t> unused_;  ///< Ascending.
};

}  // namespace

Order delivery_order(std::uint32_t count) {
  Order order(count);
  for (std::uint32_t pipe = 0; pipe < count; ++pipe) order[pipe] = 2 * pipe;
  return order;
}

Order as_delivered(const Stock& stock, std::uint32_t count) {
  Order order = delivery_order(count);
  if (stock.shape().is_closed) order.back() = stock.tail() - 2;
  return order;
}

Order greedy_order(const Stock& stock, std::uint32_t count, Greed greed) {
  return Greedy(stock, greed).run(count);
}

}  // namespace pipefit::planning
