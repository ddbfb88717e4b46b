#include "plan/search/longest.hpp"

#include <algorithm>
#include <cassert>
#include <set>

#include "plan/search/blocks.hpp"
#include "plan/search/cheapest_matching.hpp"
#include "plan/search/local_search.hpp"

namespace pipefit::planning {
namespace {

Order slice(const Order& order, std::size_t first, std::size_t count) {
  const auto run = std::span(order).subspan(first, count);
  return {run.begin(), run.end()};
}

/// The longest run of `order` within the threshold; after made welds, the run that they lead into.
Order longest_run(const Stock& stock, const Order& order, float threshold) {
  const auto hilos = stock.hilos(order);
  const auto fails = [&](float hilo) { return hilo > threshold; };
  if (stock.shape().ring) return std::ranges::any_of(hilos, fails) ? Order{} : order;
  if (stock.shape().anchor) return slice(order, 0, std::ranges::find_if(hilos, fails) - hilos.begin());
  std::size_t best_first = 0;
  std::size_t best_count = 0;
  for (std::size_t first = 0, last = 0; last < order.size(); ++last) {
    if (fails(hilos[last])) first = last;
    if (last - first < best_count) continue;
    best_first = first;
    best_count = last - first + 1;
  }
  return slice(order, best_first, best_count);
}

}  // namespace

Order grow_string(Graph& graph, const Order& start, std::uint32_t enough, Work budget) {
  const Stock& stock = graph.stock();
  Order run = longest_run(stock, start, graph.threshold());
  const auto roomy = find_blocks(graph, Outlook::known).roomy;
  if (roomy.empty()) return run;
  graph.confine_to(roomy.front());
  const auto cheapest = cheapest_matching(graph, spares_only);
  if (!cheapest) return run;
  const Work deadline = graph.effort().after(budget);
  Cover cover(graph, *cheapest);
  const std::uint32_t fewest = cover.spares();
  if (fewest > graph.most_spares()) return run;

  LocalSearch search(graph, {0, stock.pipes()}, deadline);
  search.join_or_drop(cover, LocalSearch::Reach::middle, deadline);
  search.improve(cover, deadline);
  if (run.size() > cover.longest_string().size()) {
    cover = Cover(graph, stock.mates_of(run));
    search.improve(cover, deadline);
  }
  search.kick(cover, deadline, std::max(fewest, stock.pipes() - enough));
  return cover.longest_string();
}

Order best_run(const Stock& stock, const Order& order, std::uint32_t count) {
  assert(count <= order.size());
  if (count == order.size() || stock.shape().anchor) return slice(order, 0, count);
  const auto hilos = stock.hilos(order);
  std::multiset<float> inside{0};
  double sum = 0;
  std::optional<std::tuple<float, double, std::size_t>> best;
  for (std::size_t last = 1; last < order.size(); ++last) {
    inside.insert(hilos[last]);
    sum += hilos[last];
    if (last + 1 < count) continue;
    const std::size_t first = last + 1 - count;
    const std::tuple run(*inside.rbegin(), sum, first);
    best = std::min(best.value_or(run), run);
    inside.erase(inside.find(hilos[first + 1]));
    sum -= hilos[first + 1];
  }
  return slice(order, std::get<2>(*best), count);
}

}  // namespace pipefit::planning
