#include "plan/search/mend.hpp"

#include <algorithm>
#include <limits>

#include "plan/search/bottleneck.hpp"
#include "plan/search/cheapen.hpp"
#include "plan/search/simple_orders.hpp"

namespace pipefit::planning {
namespace {

/// The same string from its other end.
Order reversed(Order order) {
  std::ranges::reverse(order);
  for (Node& node : order) node = far_end(node);
  return order;
}

class GapFiller {
 public:
  GapFiller(const Stock& stock, const Order& gapped, float allowed)
      : stock_(&stock), allowed_(allowed), used_(stock.pipes()) {
    for (const Node node : gapped)
      if (node != no_node) used_[node / 2] = true;
  }

  /// The longest chain found, of at most `count` spares, that fits from `from` to `to`.
  Order fill(Node from, Node to, std::size_t count) {
    if (stock_->is_wild(from) && !stock_->is_wild(to)) return reversed(fill(to, from, count));
    Order chain;
    Order filled;
    while (chain.size() < count) {
      const Node tip = chain.empty() ? from : far_end(chain.back());
      if (const Node closing = best_spare(tip, to); closing != no_node) {
        filled = chain;
        filled.push_back(closing);
      }
      const Node next = chain.size() + 1 < count ? best_spare(tip, no_node) : no_node;
      if (next == no_node) break;
      chain.push_back(next);
      used_[next / 2] = true;
    }
    for (const Node node : chain) used_[node / 2] = false;
    for (const Node node : filled) used_[node / 2] = true;
    return filled;
  }

 private:
  /// The spare with the least worst weld after `from` and before `to`, if that is given.
  Node best_spare(Node from, Node to) const {
    Neighbour best{allowed_, no_node};
    for (Node node = 0; node < stock_->tail(); ++node) {
      if (used_[node / 2] || !stock_->may_join(from, node)) continue;
      const float first = stock_->hilo(from, node);
      if (first > best.hilo) continue;
      best = std::min(best, {std::max(first, to == no_node ? 0 : stock_->hilo(to, far_end(node))), node});
    }
    return best.node;
  }

  const Stock* stock_;
  float allowed_;
  std::vector<bool> used_;
};

Order fill_gaps(const Stock& stock, const Order& gapped, float allowed) {
  GapFiller filler(stock, gapped, allowed);
  Order order;
  std::size_t gap = 0;
  const auto fill_up_to = [&](Node next) {
    for (const Node spare : filler.fill(order.empty() ? stock.lead() : far_end(order.back()), next, gap))
      order.push_back(spare);
    gap = 0;
  };
  for (const Node node : gapped) {
    if (node == no_node) {
      ++gap;
      continue;
    }
    fill_up_to(node);
    order.push_back(node);
  }
  fill_up_to(stock.tail());
  return order;
}

/// The welds that the rejected pipes leave standing, seen from both ends.
Mates painted_welds(const Stock& stock, const Order& gapped) {
  Mates painted(stock.nodes(), no_node);
  Node before = stock.lead();
  for (const Node node : gapped) {
    if (before != no_node && node != no_node) {
      painted[before] = node;
      painted[node] = before;
    }
    before = node == no_node ? no_node : far_end(node);
  }
  return painted;
}

/// The marks are on the fixed ends, so most pipes should point the way they did.
Order pointing_as_before(const Stock& stock, Order order, const Order& gapped) {
  if (stock.rules().anchor) return order;
  std::vector<int> direction(stock.nodes());
  for (const Node node : gapped)
    if (node != no_node) direction[far_end(node)] = -(direction[node] = 1);
  int agreement = 0;
  for (const Node node : order) agreement += direction[node];
  return agreement < 0 ? reversed(std::move(order)) : order;
}

}  // namespace

Order mend(Stock& stock, const Order& gapped, float allowed, std::uint32_t least) {
  Order order = fill_gaps(stock, gapped, allowed);
  if (order.size() < least) order = greedy_order(stock, least, Greed::hasty);
  if (order.empty()) return order;
  stock.learn(order);
  if (stock.worst(order) <= allowed) return order;

  // Any partner of the ends beside a gap may be the one that changes least.
  const Mates painted = painted_welds(stock, gapped);
  const Mates mates = stock.mates_of(order);
  std::vector<Node> loose;
  for (Node node = 0; node < stock.nodes(); ++node)
    if (mates[node] != far_end(node) && painted[node] == no_node) loose.push_back(node);
  stock.widen(loose, loose.size());

  order = least_worst(stock, {std::move(order)}, allowed).order;
  const Prices prices{.at_threshold = full_cost / 64, .new_weld = full_cost, .painted = painted};
  order = cheapen(stock, order, std::max(allowed, stock.worst(order)), prices);
  return pointing_as_before(stock, std::move(order), gapped);
}

}  // namespace pipefit::planning
