#include "plan/search/bottleneck.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>
#include <ranges>

#include "core/parallel.hpp"
#include "plan/search/blossom.hpp"
#include "plan/search/branching.hpp"
#include "plan/search/longest.hpp"
#include "plan/search/simple_orders.hpp"

namespace pipefit::planning {
namespace {

constexpr Work first_budget = 2'000'000;
constexpr Work first_budget_per_pipe = 5'000;
/// The whole search, as a multiple of the first budget.
constexpr Work budgets_in_all = 128;
constexpr Work budgets_for_a_bound = 4;
constexpr Work work_for_a_length = 450'000'000;
constexpr Work work_for_all_lengths = 5 * work_for_a_length;
constexpr int most_crowding_steps = 6;
constexpr std::size_t most_limiting_ends = 8;

Work budget_for(const Stock& stock) {
  return first_budget + first_budget_per_pipe * stock.pipes();
}

std::uint32_t length_of(const Order& order) {
  return static_cast<std::uint32_t>(order.size());
}

/// In [low, high). The answer is usually near `low`, so the stride starts small and grows.
float probe_between(float low, float high, float& stride) {
  const float probe = std::min(low + stride, std::midpoint(low, high));
  stride = stride == 0 ? (high - low) / 256 : stride * 4;
  return probe < high ? probe : low;
}

/// The least threshold from `low` up that the quick tests allow for a string as long as `order`.
float quick_bound(const Stock& stock, const Order& order, float low) {
  const Mates start = stock.mates_of(order);
  float high = stock.worst(order);
  while (low < high) {
    float stride = high;
    const float threshold = probe_between(low, high, stride);
    if (ruled_out(Graph(stock, threshold, length_of(order)), start)) {
      low = stock.next_above(threshold);
    } else {
      high = stock.last_up_to(threshold);
    }
  }
  return low;
}

/// Ends that have too few partners between them within the graph's threshold.
std::vector<Node> crowded_ends(const Graph& graph, Mates start) {
  Blossom blossom(graph);
  blossom.keep_arcs(start);
  if (graph.most_spares() > 0 || blossom.complete(start, Outlook::hopeful)) return {};
  return {blossom.crowded().begin(), blossom.crowded().end()};
}

/// Only two ends of a string of the whole stock go unwelded, so the third loneliest is a floor.
float loneliness_floor(const Stock& stock) {
  std::vector<float> nearest(3);
  for (Node node = 0; node < stock.tail(); ++node) nearest.push_back(stock.next_above(node, -1));
  std::ranges::nth_element(nearest, nearest.begin() + 2, std::greater{});
  return nearest[2];
}

/// The same as quick_bound(). Where all the stock is used, a few ends that fit badly mostly set the bound,
/// and following their partners upwards takes fewer tests than bisection.
float quick_bound_by_crowding(const Stock& stock, const Order& order, float low) {
  if (order.size() < stock.pipes()) return quick_bound(stock, order, low);
  const Mates start = stock.mates_of(order);
  low = std::max(low, loneliness_floor(stock));
  for (int step = 0; step < most_crowding_steps; ++step) {
    Graph graph(stock, low, stock.pipes());
    const std::vector<Node> crowded = crowded_ends(graph, start);
    if (crowded.empty() && !ruled_out(std::move(graph), start)) return low;
    if (crowded.empty()) break;
    const auto next = [&](Node node) { return stock.next_above(node, low); };
    low = next(std::ranges::min(crowded, {}, next));
  }
  return quick_bound(stock, order, low);
}

/// Searches the known welds, and learns more of them for as long as the answer hangs on those.
Answer decide(Stock& stock, const Order& start, std::uint32_t needed, float threshold, Work budget) {
  for (std::size_t count = 8;; count *= 4) {
    Graph graph(stock, threshold, needed);
    Work left = budget;
    if (graph.most_spares() > 0) {
      if (ruled_out(graph, stock.mates_of(start))) return {.impossible = true};
      Order grown = grow_string(graph, start, needed, budget);
      if (grown.size() >= needed) return {.order = std::move(grown)};
      left = budget / 2;
    }
    Answer answer = search_for_string(graph, stock.mates_of(start), left);
    if (answer.order || answer.impossible || !stock.widen(answer.doubtful, count)) return answer;
  }
}

class ThresholdSearch {
 public:
  /// Starts from the quick bound, and may spend `budgets` times the first budget. It ends early once the
  /// worst weld is `enough`.
  ThresholdSearch(Stock& stock, Bottleneck start, float enough, Work budgets)
      : stock_(&stock),
        enough_(enough),
        worst_(stock.worst(start.order)),
        best_(std::move(start)),
        budget_(budget_for(stock)),
        deadline_(stock.effort().after(budgets * budget_)) {}

  Bottleneck run() {
    while (!finished()) {
      cut_short_ = false;
      sweep();
      if (finished() || widen_worst_weld()) continue;
      if (!cut_short_) break;
      budget_ *= 4;
    }
    return std::move(best_);
  }

 private:
  bool finished() const {
    return worst_ <= std::max(best_.bound, enough_) || stock_->effort().past(deadline_);
  }

  /// False if the question stays open.
  bool ask(float threshold) {
    const std::uint32_t needed = length_of(best_.order);
    const Work budget = std::min(budget_, deadline_ - stock_->effort().after(0));
    const Answer answer = decide(*stock_, best_.order, needed, threshold, budget);
    if (answer.order) {
      best_.order = best_run(*stock_, *answer.order, needed);
      worst_ = stock_->worst(best_.order);
    } else if (answer.impossible) {
      best_.bound = stock_->next_above(threshold);
    }
    cut_short_ = cut_short_ || answer.cut_short;
    return answer.order || answer.impossible;
  }

  /// Closes in from both sides on the thresholds that the present budget cannot decide.
  void sweep() {
    std::vector<float> open;  // Ascending.
    float stride = 0;
    for (float low = std::max(best_.bound, enough_); worth_asking(low, worst_);) {
      const float threshold = probe_between(low, worst_, stride);
      if (!ask(threshold)) open.push_back(threshold);
      if (worst_ > threshold) low = stock_->next_above(threshold);
    }
    // One proof just under the worst weld does for all lower thresholds too.
    while (!finished()) {
      const float threshold = stock_->last_up_to(std::nextafter(worst_, 0.0F));
      if ((!open.empty() && threshold <= open.back()) || !ask(threshold)) break;
    }
    stride = worst_;
    for (float high = open.empty() ? worst_ : open.front();
         worth_asking(best_.bound, std::min(high, worst_));) {
      const float threshold = probe_between(best_.bound, std::min(high, worst_), stride);
      if (!ask(threshold)) high = threshold;
    }
  }

  /// A narrow range beside a wide one that stays open would gain little.
  bool worth_asking(float low, float high) const {
    return !finished() && high - low > std::min((worst_ - best_.bound) / 16, worst_ / 256);
  }

  /// Between groups of pipes too large to compare in full, this walks towards their closest pair.
  bool widen_worst_weld() {
    const auto hilos = stock_->hilos(best_.order);
    const Node loose = best_.order[std::ranges::max_element(hilos) - hilos.begin()];
    std::vector<Node> ends{loose, stock_->mates_of(best_.order)[loose]};
    std::erase_if(ends, [&](Node node) { return !stock_->is_open(node, worst_); });
    stock_->allow_widening(ends.size());
    return stock_->widen(ends, ends.size());
  }

  Stock* stock_;
  float enough_;
  float worst_;
  Bottleneck best_;
  Work budget_;  ///< For one threshold.
  Work deadline_;
  bool cut_short_ = false;  ///< Some threshold of this sweep ran out of budget.
};

/// With fewer ends on either side, the usual search compares them all.
constexpr std::size_t fewest_ends = 2 * PairSource::partners_at_hand;

struct Extent {
  float least = 0;
  float greatest = 0;
  Node node = 0;
};

/// No rotation brings two ends nearer than their least radii, or their greatest, are to each other.
float floor_between(const Extent& small, const Extent& large) {
  return std::max(large.least - small.least, large.greatest - small.greatest);
}

float best_across(Stock& stock, std::span<const Extent> small, std::span<const Extent> large,
                  float scan_error_mm) {
  float best = INFINITY;
  std::array<Node, 2> ends{};
  // Both are sorted by their least radii, so the likeliest pairs come first.
  for (const Extent& low : std::views::reverse(small))
    for (const Extent& high : large) {
      if (high.least - low.least + scan_error_mm >= best) break;
      stock.effort().spend(1);
      if (!stock.may_join(low.node, high.node) || floor_between(low, high) + scan_error_mm >= best) continue;
      if (const float hilo = stock.hilo(low.node, high.node); hilo < best)
        std::tie(best, ends) = std::pair(hilo, std::array{low.node, high.node});
    }
  stock.allow_widening(ends.size());
  stock.widen(ends, ends.size());
  return best;
}

}  // namespace

float bound_by_sizes(Stock& stock, const Lot& lot, float scan_error_mm, std::uint32_t count) {
  std::vector<Extent> extents(stock.tail());
  in_parallel_runs(extents.size(), Profiles(lot).ends_in_task(), [&](std::size_t first, std::size_t last) {
    for (auto node = static_cast<Node>(first); node < last; ++node) {
      const auto [least, greatest] = std::ranges::minmax(lot.profile(stock.end_of(node)));
      extents[node] = {least, greatest, node};
    }
  });
  std::ranges::sort(extents, {}, [](const Extent& extent) { return std::pair(extent.least, extent.node); });
  float bound = 0;
  float greatest_below = 0;
  std::vector<std::uint8_t> ends_below(stock.pipes());
  std::uint32_t whole_pipes = 0;
  for (std::size_t below = 1; below < extents.size(); ++below) {
    greatest_below = std::max(greatest_below, extents[below - 1].greatest);
    whole_pipes += ++ends_below[extents[below - 1].node / 2] == 2 ? 1 : 0;
    // A pipe with an end of each size would cross without a weld.
    const bool apart = greatest_below < extents[below].least && std::size_t{2} * whole_pipes == below;
    if (apart && std::min(below, extents.size() - below) >= fewest_ends &&
        count > std::max(whole_pipes, stock.pipes() - whole_pipes))
      bound = std::max(bound, best_across(stock, std::span(extents).first(below),
                                          std::span(extents).subspan(below), scan_error_mm));
  }
  return bound;
}

float prompt_bound(Stock& stock, const Order& order, float known_bound) {
  return least_worst(stock, {order, known_bound}, 0).bound;
}

Bottleneck least_worst(Stock& stock, const Bottleneck& start, double budget_share) {
  const float bound = quick_bound_by_crowding(stock, start.order, start.bound);
  const Work budgets = budget_share < 1 ? budgets_for_a_bound : budgets_in_all;
  return ThresholdSearch(stock, {start.order, bound}, 0, budgets).run();
}

Order longest_within(Stock& stock, const Order& start, float limit, std::uint32_t enough) {
  const Work budget = 4 * budget_for(stock);
  Graph graph(stock, limit, 1);
  Order longest = grow_string(graph, start, enough, budget);
  // Branching cannot shorten a ring.
  const Work deadline = stock.effort().after(4 * budget);
  while (!stock.shape().ring && longest.size() < enough && !stock.effort().past(deadline)) {
    Answer longer = decide(stock, longest.empty() ? start : longest, length_of(longest) + 1, limit, budget);
    if (!longer.order) break;
    longest = std::move(*longer.order);
  }
  return longest;
}

std::pair<Order, bool> longest_passing(Stock& stock, const Order& start, float limit) {
  Order longest = longest_within(stock, start, limit, stock.pipes());
  if (stock.shape().ring) return {longest, longest.size() == stock.pipes()};
  // A string of any length holds all shorter ones, so the length can be bisected. Asking for a given length
  // finds strings that growing one pipe at a time does not.
  std::uint32_t impossible = stock.pipes() + 1;  // The least length that is proved so.
  const Work budgets = std::clamp(work_for_a_length / budget_for(stock), budgets_for_a_bound, budgets_in_all);
  const Work deadline = stock.effort().after(work_for_all_lengths);
  const auto ask = [&](std::uint32_t length) {
    const Order run = greedy_order(stock, length, Greed::hasty);
    stock.learn(run);
    if (ruled_out(Graph(stock, limit, length), stock.mates_of(run))) impossible = length;
    if (impossible == length) return false;
    const Bottleneck found = ThresholdSearch(stock, {run, quick_bound(stock, run, 0)}, limit, budgets).run();
    if (found.bound > limit) impossible = length;
    if (stock.worst(found.order) > limit) return false;
    longest = longest_within(stock, found.order, limit, stock.pipes());
    return true;
  };
  const auto settled = [&] { return length_of(longest) + 1 >= impossible; };
  if (!settled() &&
      decide(stock, longest.empty() ? start : longest, length_of(longest) + 1, limit, budget_for(stock))
          .impossible)
    impossible = length_of(longest) + 1;
  if (!settled()) ask(stock.pipes());
  for (std::uint32_t doubted = stock.pipes();
       !settled() && length_of(longest) + 1 < doubted && !stock.effort().past(deadline);)
    if (const std::uint32_t length = std::midpoint(length_of(longest), doubted); !ask(length))
      doubted = length;
  return {longest, settled()};
}

std::vector<End> limiting_ends(const Stock& stock, std::uint32_t pipes, float bound) {
  if (bound == 0) return {};
  std::vector<Node> nodes =
      crowded_ends(Graph(stock, std::nextafter(bound, 0.0F), pipes), Mates(stock.nodes(), no_node));
  std::erase_if(nodes, [&](Node node) { return stock.is_wild(node) || stock.is_dead(node); });
  if (nodes.empty())  // Otherwise the bound is the hi-lo of the weld that first makes a string possible.
    for (Node node = 0; node < stock.nodes(); ++node)
      if (std::ranges::binary_search(stock.neighbours(node), bound, {}, &Neighbour::hilo))
        nodes.push_back(node);
  const auto nearest = [&](Node node) {
    return stock.neighbours(node).empty() ? bound : stock.neighbours(node).front().hilo;
  };
  std::ranges::stable_sort(nodes, std::greater{}, nearest);
  std::vector<End> ends;
  for (const Node node : std::span(nodes).first(std::min(nodes.size(), most_limiting_ends)))
    ends.push_back(stock.end_of(node));
  return ends;
}

}  // namespace pipefit::planning
