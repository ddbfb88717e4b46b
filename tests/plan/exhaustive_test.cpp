// Plans and bounds against a search of every string, on thousands of small lots.

#include <gtest/gtest.h>

#include <bit>
#include <cmath>
#include <limits>
#include <optional>

#include "core/random.hpp"
#include "plan/search/bottleneck.hpp"
#include "plan/search/branching.hpp"
#include "plan/search/simple_orders.hpp"
#include "plan/table_plan.hpp"

namespace pipefit::testing {
namespace {

constexpr float never = std::numeric_limits<float>::infinity();

struct Question {
  std::vector<Pipe> pipes;
  planning::Shape rules;
};

/// For each number of pipes, the least value of any string, by dynamic programming over sets of pipes.
/// A string's value starts at 0 and takes in each weld through `add`.
template <typename Add>
std::vector<float> least_by_length(const PairTable& table, const Question& question, Add add) {
  const auto& [pipes, rules] = question;
  const std::size_t ends = 2 * pipes.size();
  const auto end_at = [&](std::size_t i) { return End::of(pipes[i / 2], static_cast<Side>(i % 2)); };
  const std::size_t stride = rules.no_flip ? 2 : 1;
  std::vector<float> least(pipes.size() + 1, never);
  // A ring is tried from each pipe's North; an open string from every end at once.
  for (std::size_t origin = 0; origin < (rules.ring ? ends : 1); origin += 2) {
    std::vector<float> value(ends << pipes.size(), never);  // By the pipes used and the last one's entry.
    for (std::size_t first = 0; first < ends; first += stride)
      if (!rules.ring || first == origin)
        value[(ends << first / 2) + first] =
            rules.anchor ? add(0, table.hilo(*rules.anchor, end_at(first))) : 0;
    for (std::size_t state = 0; state < value.size(); ++state) {
      if (value[state] == never) continue;
      const std::size_t used = state / ends;
      const End free = end_at(state % ends).other();
      float& best = least[std::popcount(used)];
      best = std::min(best, rules.ring ? add(value[state], table.hilo(free, end_at(origin))) : value[state]);
      for (std::size_t next = rules.ring ? origin : 0; next < ends; next += stride) {
        if ((used >> next / 2) % 2 == 1) continue;
        float& longer = value[(used | std::size_t{1} << next / 2) * ends + next];
        longer = std::min(longer, add(value[state], table.hilo(free, end_at(next))));
      }
    }
  }
  return least;
}

std::vector<float> least_worsts(const PairTable& table, const Question& question) {
  return least_by_length(table, question, [](float worst, float hilo) { return std::max(worst, hilo); });
}

/// The most pipes in a string within the limit.
std::size_t longest_passing(const std::vector<float>& worsts, float limit) {
  std::size_t longest = worsts.size() - 1;
  while (longest > 0 && worsts[longest] > limit) --longest;
  return longest;
}

Question whole_lot(const Lot& lot, const PlanOptions& options) {
  return {lot.rack(), {.no_flip = options.no_flip, .ring = options.ring}};
}

Question remainder_of(const TablePlan& plan) {
  Question question = whole_lot(*plan.lot, plan.options);
  for (const auto& [pipe, state] : plan.ledger.set_aside) std::erase(question.pipes, pipe);
  for (const Weld& weld : std::span(plan.string.welds).first(plan.welded())) {
    for (const End end : {weld.fixed, weld.loose}) std::erase(question.pipes, end.pipe());
    question.rules.anchor = weld.loose.other();
  }
  return question;
}

std::size_t pipes_to_weld(const TablePlan& plan) {
  return plan.string.size() - plan.welded_pipes();
}

/// Of five kinds: scattered, full of ties, chain-like, clustered, and with a pipe's two ends alike.
PairTable random_table(std::uint32_t pipes, Random& random) {
  const std::uint32_t kind = random.below(5);
  std::vector<double> places(std::size_t{2} * pipes);
  for (std::size_t end = 0; end < places.size(); ++end)
    places[end] = end % 2 == 1 && kind != 2 ? places[end - 1]
                  : kind == 3               ? random.below(3)
                                            : random.uniform();
  return {pipes, [&](End a, End b) {
            const double apart = std::abs(places[a.index] - places[b.index]);
            const double hilo = kind == 0   ? random.uniform()
                                : kind == 1 ? random.below(6) / 5.0
                                            : apart + random.uniform(0, 0.2);
            return Fit{static_cast<float>(hilo), 0};
          }};
}

struct Trial {
  Trial(std::uint64_t seed, std::optional<std::uint32_t> pipes)
      : random(seed),
        lot(small_lot(pipes ? *pipes : 2 + random.below(7))),
        table(random_table(lot.pipes(), random)) {
    options.no_flip = random.below(2) == 0;
    options.limit_mm = static_cast<float>(random.uniform(0, 0.5));
  }

  void keep_some() { options.keep = 2 + random.below(lot.pipes() - 1); }
  float least_worst(const TablePlan& plan) const {
    const std::size_t count = pipes_to_weld(plan);
    return count == 0 ? 0 : least_worsts(table, remainder_of(plan))[count];
  }
  void expect_optimal(const TablePlan& plan) const {
    expect_sound(plan);
    EXPECT_EQ(plan.worst_mm(), least_worst(plan));
    EXPECT_TRUE(plan.proved_optimal());
  }
  void expect_honest(const TablePlan& plan) const {
    expect_sound(plan);
    EXPECT_LE(plan.bound.worst_mm, least_worst(plan));
  }

  Random random;
  Lot lot;
  PairTable table;
  PlanOptions options;
};

template <typename Check>
void for_trials(std::uint64_t count, Check check, std::optional<std::uint32_t> pipes = {}) {
  for (std::uint64_t seed = 0; seed < count && !::testing::Test::HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Trial trial(seed, pipes);
    check(trial);
  }
}

TEST(Exhaustive, StringsAndRingsHaveTheLeastWorstWeldThenTheLeastSum) {
  double found = 0;
  double least = 0;
  for_trials(1000, [&](Trial& trial) {
    trial.options.ring = trial.random.below(3) == 0;
    if (!trial.options.ring && trial.random.below(2) == 0) trial.keep_some();
    const TablePlan plan(trial.lot, trial.table, trial.options);
    trial.expect_optimal(plan);
    found += plan.sum_mm();
    least += least_by_length(trial.table, remainder_of(plan), [&](float sum, float hilo) {
      return hilo <= plan.worst_mm() ? sum + hilo : never;
    })[plan.string.size()];
  });
  EXPECT_NEAR(found / least, 1, 0.002);
}

TEST(Exhaustive, OnlyPassingFindsTheLongestString) {
  for_trials(500, [](Trial& trial) {
    trial.options.only_passing = true;
    const TablePlan plan(trial.lot, trial.table, trial.options);
    trial.expect_optimal(plan);
    const auto worsts = least_worsts(trial.table, remainder_of(plan));
    EXPECT_EQ(plan.string.welds.size() + 1, longest_passing(worsts, trial.options.limit_mm));
    EXPECT_EQ(plan.failing(), 0);
  });
}

TEST(Exhaustive, GreedyAndDeliveryOrderHaveHonestBounds) {
  for_trials(300, [](Trial& trial) {
    for (const Method method : {Method::greedy, Method::delivery})
      trial.expect_honest(TablePlan(trial.lot, trial.table, {.method = method}));
  });
}

TEST(Exhaustive, ReplanningKeepsMadeWeldsAndHonestBounds) {
  for_trials(700, [](Trial& trial) {
    if (trial.random.below(2) == 0) trial.keep_some();
    const TablePlan first(trial.lot, trial.table, trial.options);
    const std::uint32_t welded = trial.random.below(2) * trial.random.below(first.string.welds.size() + 1);
    TablePlan plan = first;
    plan.weld(welded);
    trial.expect_honest(plan);
    EXPECT_EQ(plan.string.welds, first.string.welds);

    std::vector<Pipe> rejects;
    for (const Pipe pipe : remainder_of(plan).pipes)
      if (trial.random.below(4) == 0 && rejects.size() + 2 < trial.lot.pipes()) rejects.push_back(pipe);
    const std::ptrdiff_t failing = plan.failing();
    plan.reject(rejects);
    TablePlan mended = plan;  // It may be shorter than is to be kept, and its bound is for its own length.
    mended.options.keep = plan.string.size();
    trial.expect_honest(mended);
    if (failing == 0 && trial.least_worst(mended) <= plan.options.limit_mm) {
      EXPECT_EQ(mended.failing(), 0);
    }

    plan.sort(plan.options);
    if (plan.options.keep > trial.lot.pipes() - rejects.size()) plan.options.keep.reset();  // It takes all.
    trial.expect_optimal(plan);
    for (std::size_t i = 0; i < welded; ++i) EXPECT_EQ(plan.string.welds[i], first.string.welds[i]);
  });
}

TEST(Exhaustive, TheFewestPipesAreSetAside) {
  for_trials(400, [](Trial& trial) {
    if (trial.random.below(2) == 0) trial.keep_some();
    TablePlan plan(trial.lot, trial.table, trial.options);
    plan.weld(trial.random.below(2));
    if (plan.failing() == 0) return;
    const auto set_aside = pipes_to_set_aside(plan.rules(), trial.table, plan.string);
    const std::size_t longest =
        std::min(pipes_to_weld(plan),
                 longest_passing(least_worsts(trial.table, remainder_of(plan)), plan.options.limit_mm));
    ASSERT_EQ(set_aside.has_value(), plan.welded() > 0 || longest >= 2);
    EXPECT_EQ(set_aside.value_or(pipes_to_weld(plan) - 1), pipes_to_weld(plan) - longest);
  });
}

// The planner tries quicker ways first, which would hide a branch that is missing.
TEST(Exhaustive, BranchingAloneDecidesEveryLength) {
  const auto check = [](Trial& trial) {
    const Question question = whole_lot(trial.lot, trial.options);
    const auto worsts = least_worsts(trial.table, question);
    planning::Effort effort;
    const planning::Stock stock(trial.table, question.pipes, question.rules, effort);
    for (std::uint32_t count = 2; count <= stock.pipes(); ++count) {
      const auto ask = [&](float threshold) {
        planning::Graph graph(stock, threshold, count);
        return planning::search_for_string(graph, planning::Mates(stock.nodes(), planning::no_node),
                                           1'000'000'000);
      };
      EXPECT_GE(ask(worsts[count]).order.value_or(planning::Order{}).size(), count);
      EXPECT_TRUE(ask(std::nextafter(worsts[count], -1.0F)).impossible);
    }
  };
  for_trials(300, check, 10);
}

// In a large lot the 32 partners at hand are a small part of each row. So are one to three here.
TEST(Exhaustive, ShortPartnerListsNeverMakeAFalseProof) {
  for_trials(1500, [](Trial& trial) {
    Question question = whole_lot(trial.lot, trial.options);
    const std::uint32_t kind = trial.random.below(3);
    question.rules.ring = kind == 0;
    if (kind == 1) {
      question.rules.anchor = End::of(question.pipes.back(), Side::south);
      question.pipes.pop_back();
    }
    auto count = static_cast<std::uint32_t>(question.pipes.size());
    if (kind != 0 && count > 2 && trial.random.below(2) == 0) count = 2 + trial.random.below(count - 2);

    planning::Effort effort;
    planning::Stock stock(trial.table, question.pipes, question.rules, effort, 1 + trial.random.below(3));
    const planning::Order start = planning::delivery_order(count);
    stock.learn(start);
    const auto [order, bound] = planning::least_worst(stock, {start});
    const float least = least_worsts(trial.table, question)[count];
    EXPECT_EQ(order.size(), count);
    EXPECT_EQ(bound, least);
    EXPECT_EQ(stock.worst(order), least);
  });
}

}  // namespace
}  // namespace pipefit::testing
