#include <gtest/gtest.h>

#include <numeric>

#include "core/random.hpp"
#include "plan/pair_table.hpp"
#include "plan/search/cheapen.hpp"
#include "plan/search/cheapest_matching.hpp"
#include "plan/search/simple_orders.hpp"

namespace pipefit::planning {
namespace {

/// Ends are points in so many dimensions, and hi-lo is the greatest difference. With few `levels`, many pairs
/// tie.
testing::PairTable scattered(std::uint32_t pipes, std::size_t dimensions, std::uint32_t levels,
                             std::uint64_t seed) {
  Random random(seed);
  std::vector<float> places(2 * dimensions * pipes);
  for (float& place : places) place = static_cast<float>(random.below(levels)) / static_cast<float>(levels);
  return {pipes, [&](End a, End b) {
            Fit fit{0.01F, 0};
            for (std::size_t k = 0; k < dimensions; ++k)
              fit.hilo = std::max(
                  fit.hilo, std::abs(places[a.index * dimensions + k] - places[b.index * dimensions + k]));
            return fit;
          }};
}

std::vector<Pipe> first_pipes(std::uint32_t count) {
  std::vector<Pipe> pipes(count);
  std::iota(pipes.begin(), pipes.end(), 0);
  return pipes;
}

Cost price_of(const Graph& graph, const Prices& prices, const Mates& mates) {
  Cost sum = 0;
  for (Node node = 0; node < mates.size(); ++node) {
    EXPECT_EQ(mates.at(mates[node]), node);
    const Arc* arc = graph.find_arc(node, mates[node]);
    if (arc == nullptr) return std::numeric_limits<Cost>::max();
    sum += graph.price(node, *arc, prices);
  }
  return sum / 2;
}

TEST(Auction, MatchesEveryEndAndItsPotentialsBoundTheCheapestMatching) {
  for (std::uint64_t seed = 0; seed < 48; ++seed) {
    SCOPED_TRACE(seed);
    const auto pipes = static_cast<std::uint32_t>(3 + 3 * seed);
    testing::PairTable table = scattered(pipes, 1 + seed % 7, seed % 5 == 0 ? 4 : 10'000, seed);
    Effort effort;
    Stock stock(table, first_pipes(pipes), {.no_flip = seed % 3 == 1, .ring = seed % 4 == 2}, effort);
    const Order order = greedy_order(stock, pipes, Greed::exact);
    stock.learn(order);
    const Mates known = stock.mates_of(order);
    const Prices prices{
        .at_threshold = full_cost, .limit = 0.2F, .failure = seed % 2 == 0 ? 0 : 16 * full_cost};
    Graph graph(stock, stock.worst(order), pipes);
    const Cost least = price_of(graph, prices, cheapest_matching(graph, prices, known).value());
    const Mates mates = cheap_matching(graph, prices, known, full_cost / 4096).value();
    Cost reduced = 0;
    for (Node node = 0; node < mates.size(); ++node) reduced += graph.find_arc(node, mates[node])->cost;
    const Cost price = price_of(graph, prices, mates);
    EXPECT_LE(price - reduced / 2, least);
    EXPECT_LT(price, std::numeric_limits<Cost>::max());
    if (seed % 7 > 3 && prices.failure == 0) {
      EXPECT_LE(price, least + least / 50);
    }
  }
}

TEST(Auction, ALongStringIsWithinAFifthOfAPerCentOfTheCheapestMatching) {
  constexpr std::uint32_t pipes = 2000;
  testing::PairTable table = scattered(pipes, 7, 10'000, 1);
  Effort effort;
  Stock stock(table, first_pipes(pipes), {}, effort);
  const Order start = greedy_order(stock, pipes, Greed::hasty);
  stock.learn(start);
  const Prices prices{.at_threshold = full_cost};
  const Order order = cheapen(stock, start, stock.worst(start), prices);
  ASSERT_EQ(order.size(), pipes);
  Graph graph(stock, stock.worst(start), pipes);
  const Cost least = price_of(graph, prices, cheapest_matching(graph, prices, stock.mates_of(start)).value());
  EXPECT_LE(price_of(graph, prices, stock.mates_of(order)), least + least / 500);
}

}  // namespace
}  // namespace pipefit::planning
