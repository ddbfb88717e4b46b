#include "plan/planner.hpp"

#include <gmock/gmock.h>

#include <array>
#include <cmath>
#include <deque>
#include <limits>

#include "core/random.hpp"
#include "plan/table_plan.hpp"
#include "support/error_of.hpp"

namespace pipefit::testing {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

/// Adds `change(pipe, sample)` mm to both ends of each pipe.
template <typename Change>
Lot reshaped(Lot lot, Change change) {
  for (std::size_t i = 0; i < lot.radii.size(); ++i)
    lot.radii[i] += change(i / lot.points / 2, i % lot.points);
  return lot;
}

Rules rules_of(const Lot& lot, const PlanOptions& options) {
  return {std::make_shared<const Lot>(lot), options, {lot.rack()}};
}

TEST(Options, AreRefusedByName) {
  const Lot lot = small_lot(10);
  const auto of = [&](const PlanOptions& options) {
    return error_of([&] { check_sort(rules_of(lot, options)); });
  };
  EXPECT_THAT(of({.keep = 5, .ring = true}), AllOf(HasSubstr("--keep"), HasSubstr("--ring")));
  EXPECT_THAT(of({.keep = 5, .only_passing = true}), AllOf(HasSubstr("--keep"), HasSubstr("--only-passing")));
  EXPECT_THAT(of({.only_passing = true, .ring = true}), HasSubstr("--only-passing and --ring"));
  EXPECT_THAT(of({.method = Method::greedy, .keep = 5}), AllOf(HasSubstr("greedy"), HasSubstr("--keep")));
  EXPECT_THAT(of({.method = Method::delivery, .no_flip = true}), HasSubstr("--no-flip"));
  for (const std::uint32_t keep : {0, 1, 11}) EXPECT_THAT(of({.keep = keep}), HasSubstr("--keep"));
  for (const float limit : {-1.0F, std::nanf("")}) EXPECT_THAT(of({.limit_mm = limit}), HasSubstr("--limit"));
  for (const std::uint32_t stalks : {0, 6})
    EXPECT_THAT(of({.keep = 5, .stalks = stalks}), HasSubstr("--stalks"));
  for (const double length : {12.1, -1.0, std::nan("")})
    EXPECT_THAT(of({.stalk_length_m = length}), HasSubstr("--stalk-length"));
  EXPECT_NO_THROW(
      check_sort(rules_of(lot, {.keep = 10, .no_flip = true, .stalks = 10, .stalk_length_m = 12.2})));
}

TEST(Methods, DeliveryOrderJoinsEachSouthToTheNextNorth) {
  const Lot lot = small_lot(6);
  PairTable table(lot);
  const TablePlan plan(lot, table, {.method = Method::delivery});
  expect_sound(plan);
  EXPECT_THAT(plan.string.pipes(), ElementsAre(0, 1, 2, 3, 4, 5));
  EXPECT_EQ(plan.string.welds[0].fixed, End::of(0, Side::south));
  for (const Weld& weld : plan.string.welds) EXPECT_EQ(weld.loose.side(), Side::north);
}

TEST(Methods, GreedyOrderAttachesTheNearestUnusedEndAtEitherSide) {
  const Lot lot = small_lot(120);
  Random random(1);
  for (PairTable table : {PairTable(lot), PairTable(120, [&](End, End) {
                            return Fit{static_cast<float>(random.below(4)), 0};
                          })}) {
    std::deque<Pipe> string{0};
    std::array free{End::of(0, Side::south), End::of(0, Side::north)};
    while (string.size() < lot.pipes()) {
      std::tuple best(std::numeric_limits<float>::infinity(), 0, End{});
      for (End end; end.index < lot.ends(); ++end.index)
        for (const int side : {0, 1})
          if (std::ranges::count(string, end.pipe()) == 0)
            best = std::min(best, {table.hilo(free[side], end), side, end});
      const auto [hilo, side, end] = best;
      string.insert(side == 0 ? string.end() : string.begin(), end.pipe());
      free[side] = end.other();
    }
    const TablePlan plan(lot, table, {.method = Method::greedy});
    expect_sound(plan);
    EXPECT_THAT(plan.string.pipes(), ::testing::ElementsAreArray(string));
  }
}

TEST(Best, IsProvedAndRepeatableOnEveryModelAndOption) {
  for (const Model model : {Model::seamless, Model::welded, Model::ellipse, Model::random}) {
    const Lot lot = small_lot(80, 3, model);
    PairTable table(lot);
    for (const PlanOptions& options : {PlanOptions{}, {.no_flip = true}, {.ring = true}, {.keep = 77}}) {
      SCOPED_TRACE(name_of(model));
      const TablePlan plan(lot, table, options);
      expect_sound(plan);
      EXPECT_TRUE(plan.proved_optimal());
      EXPECT_TRUE(plan.string == TablePlan(lot, table, options).string);
    }
  }
}

TEST(Best, BridgesTwoPipeSizesAtTheirClosestPair) {
  const Lot lot =
      reshaped(small_lot(100), [](std::size_t pipe, std::size_t) { return pipe % 2 == 0 ? 0.F : 20.F; });
  PairTable table(lot);
  std::tuple closest(std::numeric_limits<float>::infinity(), End{}, End{});
  for (End a; a.index < lot.ends(); ++a.index)
    for (End b; b.index < lot.ends(); ++b.index)
      if (a.pipe() % 2 < b.pipe() % 2) closest = std::min(closest, {table.hilo(a, b), a, b});
  const TablePlan plan(lot, table, {});
  expect_sound(plan);
  EXPECT_EQ(plan.worst_mm(), std::get<0>(closest));
  EXPECT_TRUE(plan.proved_optimal());
  EXPECT_THAT(plan.bound.limiting_ends,
              ::testing::UnorderedElementsAre(std::get<1>(closest), std::get<2>(closest)));
  EXPECT_EQ(std::ranges::count_if(plan.string.welds, [&](const Weld& weld) { return plan.hilo(weld) > 10; }),
            1);
}

TEST(Best, OrdersHundredsOfIdenticalPipes) {
  std::vector<float> sizes(300);
  for (std::size_t pipe = 0; pipe < sizes.size(); ++pipe) sizes[pipe] = static_cast<float>(pipe * 2 % 3);
  const Lot lot = small_lot(300);
  PairTable table = ladder(sizes);
  const TablePlan plan(lot, table, {});
  expect_sound(plan);
  EXPECT_EQ(plan.worst_mm(), 1);
  EXPECT_TRUE(plan.proved_optimal());
  EXPECT_NEAR(plan.sum_mm(), 2, 1e-9);
  EXPECT_EQ(TablePlan(lot, table, {.keep = 100}).worst_mm(), 0);
}

TEST(Best, FollowsAShuffledChain) {
  std::vector<float> sizes(150);
  for (std::size_t pipe = 0; pipe < sizes.size(); ++pipe) sizes[pipe] = static_cast<float>(pipe * 7 % 150);
  const Lot lot = small_lot(150);
  PairTable table = ladder(sizes);
  EXPECT_EQ(TablePlan(lot, table, {}).worst_mm(), 1);
  EXPECT_EQ(TablePlan(lot, table, {.ring = true}).worst_mm(), 2);
}

// Ellipses fit by their ovalisations, and by how nearly a whole step lines them up. Few welds are good, so
// cycles seldom join and the proof has to branch.
TEST(Best, ProvesChainLikeLots) {
  const Lot lot = small_lot(200);
  for (std::uint64_t seed = 1; seed <= 4; ++seed) {
    Random random(seed);
    std::vector<double> phases(lot.ends());
    for (double& phase : phases) phase = random.uniform();
    PairTable table(lot.pipes(), [&](End a, End b) {
      const double off_step = std::abs(std::remainder(phases[a.index] + phases[b.index], 1));
      return Fit{static_cast<float>(b.pipe() - a.pipe() + off_step * a.pipe() / 8), 0};
    });
    const TablePlan plan(lot, table, {});
    expect_sound(plan);
    EXPECT_TRUE(plan.proved_optimal()) << seed;
  }
}

TEST(Best, NamesADentedPipeAndSetsItAside) {
  const Lot lot = reshaped(small_lot(90), [](std::size_t pipe, std::size_t sample) {
    return pipe == 7 && sample < 2 ? -9.F : 0.F;
  });
  PairTable table(lot);
  const TablePlan plan(lot, table, {.limit_mm = 2});
  EXPECT_TRUE(plan.proved_optimal());
  EXPECT_EQ(plan.failing(), 1);
  EXPECT_EQ(plan.bound.limiting_ends.front().pipe(), 7);
  EXPECT_GT(plan.bound.worst_mm, 2);
  for (const TablePlan& either : {plan, TablePlan(lot, table, {.limit_mm = 2, .ring = true})})
    EXPECT_EQ(pipes_to_set_aside(either.rules(), table, either.string), 1);
  EXPECT_THAT(TablePlan(lot, table, {.keep = 89}).spares(), ElementsAre(7));
  EXPECT_THAT(TablePlan(lot, table, {.limit_mm = 2, .only_passing = true}).spares(), ElementsAre(7));
}

TEST(Best, HasNoWeldsIfNonePasses) {
  const Lot lot = small_lot(40);
  PairTable table(lot);
  const TablePlan plan(lot, table, {.limit_mm = 0, .only_passing = true, .stalks = 3});
  expect_sound(plan);
  EXPECT_THAT(plan.string.welds, IsEmpty());
}

TEST(Best, StopsWhenAsked) {
  const Lot lot = small_lot(40);
  PairTable table(lot);
  std::stop_source source;
  source.request_stop();
  EXPECT_THROW(sort_string(rules_of(lot, {}), table, {}, {source.get_token()}), Cancelled);
}

}  // namespace
}  // namespace pipefit::testing
