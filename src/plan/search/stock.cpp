#include "plan/search/stock.hpp"

#include <algorithm>
#include <atomic>
#include <cassert>

#include "core/parallel.hpp"
#include "core/weld_rule.hpp"

namespace pipefit::planning {
namespace {

constexpr float unlimited = std::numeric_limits<float>::infinity();

/// Enough for every pair of 1,000 pipes. Every fit is stored, so this limits memory as well as time.
constexpr std::size_t fits_for_any_lot = 2'000'000;
constexpr std::size_t rows_for_any_lot = 64;

std::vector<End> ends_of(std::span<const Pipe> pipes, const Shape& shape) {
  std::vector<End> ends;
  for (const Pipe pipe : pipes)
    ends.insert(ends.end(), {End::of(pipe, Side::north), End::of(pipe, Side::south)});
  for (const std::array<End, 2>& section : shape.sections)
    ends.insert(ends.end(), section.begin(), section.end());
  return ends;
}

}  // namespace

Stock::Stock(PairSource& pairs, const std::vector<Pipe>& pipes, const Shape& shape, Effort& effort,
             std::size_t at_hand)
    : pairs_(&pairs),
      ends_(ends_of(pipes, shape)),
      nodes_(ends_.empty() ? 0 : std::ranges::max(ends_).index + 1, no_node),
      shape_(shape),
      effort_(&effort),
      lists_(nodes()),
      sorted_(nodes()),
      reach_(nodes(), unlimited),
      fits_left_(fits_for_any_lot + rows_for_any_lot * nodes()) {
  assert(std::ranges::is_sorted(pipes) && !(shape.ring && shape.anchor));
  for (Node node = 0; node < ends_.size(); ++node) nodes_[ends_[node].index] = node;
  struct Pair {
    Node a, b;
    float hilo;
  };
  std::vector<Pair> known;
  known.reserve(nodes() * std::min(at_hand, PairSource::partners_at_hand));
  for (Node node = 0; node < nodes(); ++node) {
    if (is_dead(node)) reach_[node] = unweldable_mm;
    if (is_wild(node) || is_dead(node)) continue;
    const auto partners = pairs.nearest(end_of(node), at_hand);
    if (partners.size() == at_hand) reach_[node] = partners.empty() ? 0 : partners.back().hilo;
    for (const Partner& partner : partners) {
      const Node other = node_of(partner.end);
      if (other != no_node && may_join(node, other) && !is_dead(other))
        known.push_back({node, other, partner.hilo});
    }
    effort.spend(partners.size());
  }
  in_parallel_runs(nodes(), nodes_in_task, [&](std::size_t first, std::size_t last) {
    for (std::size_t node = first; node < last; ++node) lists_[node].reserve(2 * known.size() / nodes());
    for (const auto& [a, b, hilo] : known) {
      if (a - first < last - first) lists_[a].push_back({hilo, b});
      if (b - first < last - first) lists_[b].push_back({hilo, a});
    }
  });
  sort_lists();
}

Stock Stock::unturned() const {
  Shape shape = shape_;
  shape.no_flip = true;
  return {*pairs_, single_pipes(), shape, *effort_};
}

std::vector<Pipe> Stock::single_pipes() const {
  std::vector<Pipe> singles(pipes() - shape_.sections.size());
  for (std::size_t at = 0; at < singles.size(); ++at) singles[at] = ends_[2 * at].pipe();
  return singles;
}

End Stock::end_of(Node node) const {
  assert(!is_wild(node));
  return is_head(node) ? *shape_.anchor : ends_[node];
}

Node Stock::node_of(End end) const {
  if (end == shape_.anchor) return lead();
  return end.index < nodes_.size() ? nodes_[end.index] : no_node;
}

float Stock::next_above(Node node, float threshold) const {
  const auto above = std::ranges::upper_bound(lists_[node], threshold, {}, &Neighbour::hilo);
  float next = unlimited;
  if (above != lists_[node].end()) next = above->hilo;
  return is_open(node, threshold) ? next : std::min(next, reach_[node]);
}

float Stock::next_above(float threshold) const {
  float next = unlimited;
  for (Node node = 0; node < nodes(); ++node) next = std::min(next, next_above(node, threshold));
  return next;
}

float Stock::last_up_to(float threshold) const {
  float last = 0;
  for (Node node = 0; node < nodes(); ++node) {
    const auto above = std::ranges::upper_bound(lists_[node], threshold, {}, &Neighbour::hilo);
    if (above != lists_[node].begin()) last = std::max(last, std::prev(above)->hilo);
    if (is_open(node, threshold)) last = std::max(last, reach_[node]);
  }
  return last;
}

float Stock::hilo(Node a, Node b) const {
  if (is_wild(a) || is_wild(b)) return 0;
  if (is_dead(a) || is_dead(b)) return unweldable_mm;
  const auto nearest = neighbours(a).first(std::min(lists_[a].size(), 2 * PairSource::partners_at_hand));
  const auto known = std::ranges::find(nearest, b, &Neighbour::node);
  effort_->spend(nearest.size());
  return known != nearest.end() ? known->hilo : pairs_->fit(end_of(a), end_of(b)).hilo;
}

std::vector<float> Stock::hilos_within(Node node, std::span<const Node> others, float limit) const {
  std::vector<End> ends(others.size());
  std::ranges::transform(others, ends.begin(), [&](Node other) { return end_of(other); });
  effort_->spend(others.size());
  std::vector<float> hilos = pairs_->fit_within(end_of(node), ends, limit);
  for (std::size_t k = 0; shape_.is_closed && k < others.size(); ++k)
    if (is_dead(node) || is_dead(others[k])) hilos[k] = unweldable_mm;
  return hilos;
}

void Stock::learn(const Order& order) {
  const auto hilo_before = hilos(order);
  for (std::size_t position = 0; position < order.size(); ++position) {
    const Node before = node_before(order, position);
    if (!is_wild(before)) add_pair(before, order[position], hilo_before[position]);
  }
  sort_lists();
}

bool Stock::widen(std::span<const Node> wanted, std::size_t count) {
  std::size_t widened = 0;
  for (const Node node : wanted) {
    if (widened == count || fits_left_ < nodes()) break;
    if (reach_[node] == unlimited) continue;
    std::vector<Node> others;
    for (Node other = 0; other < nodes(); ++other)
      if (reach_[other] != unlimited && may_join(node, other)) others.push_back(other);
    const std::vector<float> hilos = hilos_within(node, others, unlimited);
    for (std::size_t k = 0; k < others.size(); ++k) add_pair(node, others[k], hilos[k]);
    fits_left_ -= others.size();
    reach_[node] = unlimited;
    ++widened;
  }
  if (widened > 0) sort_lists();
  return widened > 0;
}

Mates Stock::mates_of(const Order& order) const {
  assert(!order.empty());
  Mates mates(nodes());
  for (Node node = 0; node < nodes(); ++node) mates[node] = far_end(node);
  const auto join = [&](Node a, Node b) {
    mates[a] = b;
    mates[b] = a;
  };
  for (std::size_t position = 0; position < order.size(); ++position)
    join(node_before(order, position), order[position]);
  if (!shape_.ring) join(far_end(order.back()), tail());
  return mates;
}

std::vector<float> Stock::hilos(const Order& order) const {
  std::vector<float> before(order.size());
  for (std::size_t position = 0; position < order.size(); ++position)
    before[position] = hilo(node_before(order, position), order[position]);
  return before;
}

float Stock::worst(const Order& order) const {
  return std::ranges::max(hilos(order));
}

void Stock::add_pair(Node a, Node b, float hilo) {
  assert(may_join(a, b));
  lists_[a].push_back({hilo, b});
  lists_[b].push_back({hilo, a});
}

void Stock::sort_lists() {
  std::atomic<Work> work = 0;
  in_parallel_runs(nodes(), nodes_in_task, [&](std::size_t first, std::size_t last) {
    Work own = 0;
    for (std::size_t node = first; node < last; ++node) {
      auto& list = lists_[node];
      if (list.size() == sorted_[node]) continue;
      const auto added = list.begin() + static_cast<std::ptrdiff_t>(sorted_[node]);
      std::sort(added, list.end());
      std::inplace_merge(list.begin(), added, list.end());
      list.erase(std::unique(list.begin(), list.end()), list.end());
      sorted_[node] = list.size();
      own += list.size();
    }
    work += own;
  });
  effort_->spend(work);
}

}  // namespace pipefit::planning
