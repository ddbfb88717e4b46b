#include "plan/search/auction.hpp"

#include <algorithm>
#include <deque>
#include <functional>
#include <queue>
#include <utility>

namespace pipefit::planning {
namespace {

class Auction {
 public:
  Auction(const Market& market, Effort& effort)
      : market_(market), effort_(effort), premiums_(market.nodes()), holders_(market.nodes(), no_node) {}

  /// Afterwards every node holds one that is within `raise` of its best. False if the deadline came first.
  bool bid(Cost raise, Work deadline) {
    std::deque<Node> bidders;
    std::vector<bool> is_content(market_.nodes());
    for (Node node = 0; node < market_.nodes(); ++node) {
      const Node holder = holders_[node];
      if (holder == no_node) continue;
      is_content[holder] = price_between(holder, node) + premiums_[node] <= best_for(holder).cost + raise;
      if (!is_content[holder]) holders_[node] = no_node;
    }
    for (Node node = 0; node < market_.nodes(); ++node)
      if (!is_content[node]) bidders.push_back(node);
    for (; !bidders.empty() && !effort_.past(deadline); bidders.pop_front()) {
      const Choice best = best_for(bidders.front());
      premiums_[best.node] += std::min(best.next_cost - best.cost, sole_raise) + raise;
      if (const Node outbid = std::exchange(holders_[best.node], bidders.front()); outbid != no_node)
        bidders.push_back(outbid);
    }
    return bidders.empty();
  }

  Auctioned settle() && {
    for (Node node = 0; node < market_.nodes(); ++node)
      result_.potentials.push_back((best_for(node).cost - premiums_[node]) >> 1);
    match_cycles();
    arrivals_.resize(market_.nodes());
    for (Node node = 0; node < market_.nodes(); ++node)
      if (result_.mates[node] == no_node) augment(node);
    return std::move(result_);
  }

 private:
  struct Choice {
    Node node = no_node;
    Cost cost = any_cost;
    Cost next_cost = any_cost;
  };
  /// How the search from `root` came to a node by an arc that is not matched.
  struct Arrival {
    Node root = no_node;
    Node from = no_node;
    Cost cost = 0;
    bool is_final = false;
  };
  /// What a node bids that has no second choice.
  static constexpr Cost sole_raise = Cost{1} << 36;

  Choice best_for(Node bidder) const {
    Choice best;
    for (const Offer& offer : market_.of(bidder)) {
      const Cost cost = offer.price + premiums_[offer.to];
      best.next_cost = std::min(best.next_cost, std::max(best.cost, cost));
      best.node = cost < best.cost ? offer.to : best.node;
      best.cost = std::min(best.cost, cost);
    }
    effort_.spend(market_.of(bidder).size());
    return best;
  }

  Cost price_between(Node a, Node b) const { return std::ranges::find(market_.of(a), b, &Offer::to)->price; }

  void join(Node a, Node b) {
    result_.mates[a] = b;
    result_.mates[b] = a;
  }

  void match_cycles() {
    result_.mates.assign(market_.nodes(), no_node);
    std::vector<bool> is_seen(market_.nodes());
    for (Node first = 0; first < market_.nodes(); ++first)
      for (Node node = first; !is_seen[node]; node = holders_[holders_[node]]) {
        is_seen[node] = true;
        if (holders_[node] == first) break;
        is_seen[holders_[node]] = true;
        join(node, holders_[node]);
      }
  }

  /// Dijkstra's search, in which a node and its mate are only ever passed one way.
  void augment(Node root) {
    Mates& mates = result_.mates;
    const std::vector<Cost>& potentials = result_.potentials;
    using Reached = std::pair<Cost, Node>;
    std::priority_queue<Reached, std::vector<Reached>, std::greater<>> heap;
    const auto leave = [&](Node node, Cost so_far) {
      arrivals_[node] = {.root = root, .is_final = true};
      for (const Offer& offer : market_.of(node)) {
        Arrival& arrival = arrivals_[offer.to];
        const Cost cost = so_far + offer.price - potentials[node] - potentials[offer.to];
        if (arrival.root == root && (arrival.is_final || arrival.cost <= cost)) continue;
        arrival = {root, node, cost};
        heap.emplace(cost, offer.to);
      }
      effort_.spend(8 * market_.of(node).size());
    };
    for (leave(root, 0); !heap.empty();) {
      auto [cost, node] = heap.top();
      heap.pop();
      if (std::exchange(arrivals_[node].is_final, true)) continue;
      if (mates[node] != no_node) {
        leave(mates[node], cost);
        continue;
      }
      while (node != no_node) {
        const Node from = arrivals_[node].from;
        join(std::exchange(node, mates[from]), from);
      }
      return;
    }
  }

  const Market& market_;
  Effort& effort_;
  std::vector<Cost> premiums_;  ///< What bids have added to the price of each node.
  std::vector<Node> holders_;
  std::vector<Arrival> arrivals_;
  Auctioned result_;
};

}  // namespace

std::optional<Auctioned> auction(const Market& market, Cost last_raise, Effort& effort) {
  constexpr Cost fall = 8;
  // `seamless` and `welded` lots take under half of this. Those that take more have been of no use.
  const Work deadline = effort.after(100 * market.offers.size());
  const Cost dearest = std::ranges::max(market.offers, {}, &Offer::price).price;
  Cost raise = last_raise;
  while (raise * fall * 4 <= dearest) raise *= fall;
  Auction auction(market, effort);
  for (; raise >= last_raise; raise /= fall)
    if (!auction.bid(raise, deadline)) return std::nullopt;
  return std::move(auction).settle();
}

}  // namespace pipefit::planning
