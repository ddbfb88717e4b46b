#include "plan/search/cheapen.hpp"

#include <cmath>

#include "plan/search/branching.hpp"
#include "plan/search/cheapest_matching.hpp"
#include "plan/search/local_search.hpp"
#include "plan/search/longest.hpp"

namespace pipefit::planning {
namespace {

constexpr Work joining_budget = 20'000'000;
constexpr Work joining_budget_per_pipe = 50'000;
constexpr Work kicking_budget_per_pipe = 10'000;
constexpr Work most_kicking_budget = 30'000'000;
constexpr int spare_price_rounds = 8;
/// With fewer, the cheapest matching takes no time worth saving.
constexpr std::uint32_t fewest_pipes_for_auction = 2000;

Work deadline_for(const Stock& stock) {
  return stock.effort().after(joining_budget + joining_budget_per_pipe * stock.pipes());
}

/// A string of all the pipes, near the cheapest matching.
std::optional<Mates> join_cheapest(Graph& graph, const Prices& prices, const Mates& known) {
  Cover cover(graph, *cheapest_matching(graph, prices, known));
  const Stock& stock = graph.stock();
  if (LocalSearch(graph, {}).join(cover, LocalSearch::Reach::far, deadline_for(stock))) return cover.mates();
  const auto order = search_for_string(graph, cover.mates(), joining_budget).order;
  if (!order) return std::nullopt;
  return stock.mates_of(*order);
}

/// The mean price of an end's best weld, failure apart. No string's welds cost less on average.
Cost usual_price(const Graph& graph, const Prices& prices) {
  Cost sum = 0;
  for (Node node = 0; node < graph.nodes(); ++node)
    if (const auto near = graph.stock().neighbours(node); !near.empty() && near[0].hilo <= graph.threshold())
      sum += graph.price(node, {near[0].node, near[0].hilo}, {.at_threshold = prices.at_threshold});
  return sum / graph.nodes();
}

/// A string of all the pipes, if the auction's potentials show that it is within 0.2% of the cheapest, and by
/// less than half a failing weld. They seldom do where welds fail, or where ends differ in one way only, as
/// ellipses do: odd cycles then cost too much.
std::optional<Order> nearly_cheapest(Graph& graph, const Prices& prices, const Mates& known) {
  const Stock& stock = graph.stock();
  const Cost usual = usual_price(graph, prices);
  const Cost allowed =
      std::min(usual * stock.pipes() / 500, prices.failure > 0 ? prices.failure / 2 : any_cost);
  std::optional<Mates> mates =
      cheap_matching(graph, prices, known, std::max<Cost>(allowed / stock.pipes() / 4, 1));
  if (!mates) return std::nullopt;
  Cover cover(graph, std::move(*mates));
  const bool is_near = cover.cost() < allowed &&
                       LocalSearch(graph, {}).join(cover, LocalSearch::Reach::far, deadline_for(stock)) &&
                       cover.cost() < allowed;
  return is_near ? std::optional(cover.longest_string()) : std::nullopt;
}

/// Strings of the needed length, from the cheapest matchings at several prices for a spare. Bisects for the
/// price at which the string has just enough pipes.
std::vector<Mates> choose_spares(Graph& graph, Prices prices, const Mates& known) {
  const Stock& stock = graph.stock();
  std::vector<Mates> strings;
  double low = static_cast<double>(prices.at_threshold) / 8;
  double high = static_cast<double>(prices.at_threshold + prices.failure) * 64;
  for (int round = 0; round < spare_price_rounds; ++round) {
    const double price = round == 0 ? high : std::sqrt(low * high);
    prices.spare = static_cast<Cost>(price);
    Cover cover(graph, *cheapest_matching(graph, prices, known));
    LocalSearch search(graph, {0, stock.pipes()});
    const Work deadline = deadline_for(stock);
    search.join_or_drop(cover, LocalSearch::Reach::middle, deadline);
    search.improve(cover, deadline);
    const Order order = cover.longest_string();
    const bool enough = order.size() >= graph.needed();
    if (enough) strings.push_back(stock.mates_of(best_run(stock, order, graph.needed())));
    (enough ? high : low) = price;
    if (enough ? order.size() <= graph.needed() + graph.needed() / 500 : round == 0) break;
  }
  return strings;
}

}  // namespace

Order cheapen(const Stock& stock, const Order& start, float threshold, Prices prices) {
  Graph graph(stock, threshold, static_cast<std::uint32_t>(start.size()));
  const Mates known = stock.mates_of(start);
  if (graph.most_spares() == 0 && stock.pipes() >= fewest_pipes_for_auction &&
      prices.at_threshold <= full_cost)
    if (std::optional<Order> order = nearly_cheapest(graph, prices, known)) return std::move(*order);
  std::vector<Mates> strings;
  if (graph.most_spares() > 0) {
    strings = choose_spares(graph, prices, known);
  } else if (auto joined = join_cheapest(graph, prices, known)) {
    strings.push_back(std::move(*joined));
  }
  Cover best(graph, known);
  for (Mates& mates : strings)
    if (Cover cover(graph, std::move(mates)); cover.cost() < best.cost()) best = std::move(cover);

  LocalSearch search(graph, {graph.most_spares(), graph.most_spares()});
  search.improve(best, deadline_for(stock));
  search.kick(best,
              stock.effort().after(std::min(most_kicking_budget, kicking_budget_per_pipe * stock.pipes())));
  return best.longest_string();
}

}  // namespace pipefit::planning
