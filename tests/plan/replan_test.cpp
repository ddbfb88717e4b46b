#include <gmock/gmock.h>

#include "plan/table_plan.hpp"

namespace pipefit::testing {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;

bool has_weld(const TablePlan& plan, const Weld& weld) {
  return std::ranges::any_of(
      plan.string.welds, [&](const Weld& old) { return old.fixed == weld.fixed && old.loose == weld.loose; });
}

std::ptrdiff_t new_welds(const TablePlan& plan, const TablePlan& before) {
  return std::ranges::count_if(plan.string.welds, [&](const Weld& weld) { return !has_weld(before, weld); });
}

TablePlan without(TablePlan plan, Pipe pipe) {
  plan.reject({&pipe, 1});
  return plan;
}

/// By trying every way to finish the string, or close the ring, from its made welds.
float least_worst_remainder(const TablePlan& plan, const PairTable& table, const Lot& lot) {
  const std::vector<Pipe> string = plan.string.pipes();
  std::vector<bool> used(lot.pipes());
  for (const Pipe pipe : std::span(string).first(plan.welded_pipes())) used[pipe] = true;
  const auto finish = [&](const auto& self, End free, std::size_t welds) -> float {
    if (welds == 0) return 0;
    if (welds == 1 && plan.options.ring) return table.hilo(free, plan.string.welds.back().loose);
    float least = INFINITY;
    for (End loose; loose.index < lot.ends(); ++loose.index) {
      if (used[loose.pipe()] || (plan.options.no_flip && loose.side() == Side::south)) continue;
      used[loose.pipe()] = true;
      least = std::min(least, std::max(table.hilo(free, loose), self(self, loose.other(), welds - 1)));
      used[loose.pipe()] = false;
    }
    return least;
  };
  return finish(finish, plan.string.welds[plan.welded() - 1].loose.other(),
                plan.string.welds.size() - plan.welded());
}

TEST(Reject, KeepsTheLengthEvenIfAWeldFailsForIt) {
  const Lot lot = small_lot(6);
  PairTable table = ladder({0, 1, 2, 3, 4, 7});
  TablePlan plan(lot, table, {.limit_mm = 2.5, .keep = 5});
  ASSERT_THAT(plan.spares(), ElementsAre(5));

  const TablePlan failing = without(plan, 2);
  expect_sound(failing);
  EXPECT_EQ(new_welds(failing, plan), 2);
  EXPECT_EQ(failing.failing(), 1);

  plan.options.limit_mm = 3;
  const TablePlan filled = without(plan, 2);
  expect_sound(filled);
  EXPECT_EQ(new_welds(filled, plan), 2);
  EXPECT_EQ(filled.failing(), 0);

  const TablePlan unused = without(plan, 5);
  EXPECT_EQ(unused.string.welds, plan.string.welds);
}

TEST(Reject, ChangesFewWeldsAndLeavesTheOthersTheirMarks) {
  const Lot lot = small_lot(60);
  PairTable table(lot);
  TablePlan plan(lot, table, {});
  plan.options.limit_mm = 1.1F * plan.worst_mm();
  for (Weld& weld : plan.string.welds) weld = {weld.fixed, weld.loose, 5, true};
  std::ptrdiff_t most = 0;
  for (Pipe pipe = 0; pipe < lot.pipes(); pipe += 3) {
    const TablePlan mended = without(plan, pipe);
    expect_sound(mended);
    for (const Weld& weld : mended.string.welds) {
      EXPECT_EQ(weld.by_hand && weld.step == 5, has_weld(plan, weld));
      EXPECT_TRUE(has_weld(plan, weld) || mended.hilo(weld) <= plan.options.limit_mm);
    }
    most = std::max(most, new_welds(mended, plan));
  }
  EXPECT_THAT(most, AllOf(::testing::Gt(1), ::testing::Le(6)));
}

TEST(Replan, LeavesMadeWeldsAsTheyAreThoughOtherRotationsHaveBecomeBetter) {
  const Lot lot = small_lot(30);
  PairTable table(lot);
  TablePlan plan(lot, table, {});
  plan.weld(10);
  TablePlan fresh = plan;
  fresh.lot = std::make_shared<const Lot>(small_lot(30, 2));
  PairTable again(*fresh.lot);
  fresh.table = &again;
  fresh.sort({.keep = 20});
  ASSERT_EQ(fresh.string.welds.size(), 19);
  for (std::size_t i = 0; i < 10; ++i) EXPECT_EQ(fresh.string.welds[i], plan.string.welds[i]);
  EXPECT_GT(new_welds(fresh, plan), 0);
}

TEST(Replan, AnyPlanRecordsWeldsKeepsItsStringAndHasATrueBound) {
  for (std::uint64_t seed = 1; seed <= 6; ++seed) {
    const Lot lot = small_lot(7, seed);
    PairTable table(lot);
    for (const PlanOptions& options : {PlanOptions{.ring = true},
                                       {.no_flip = true, .ring = true},
                                       {.limit_mm = 0.6F, .only_passing = true},
                                       {.method = Method::greedy},
                                       {.method = Method::delivery}}) {
      const TablePlan first(lot, table, options);
      TablePlan plan = first;
      for (std::uint32_t welded = 1; welded <= first.string.welds.size(); ++welded) {
        plan.weld(welded);
        EXPECT_EQ(plan.string.welds, first.string.welds);
        EXPECT_LE(plan.bound.worst_mm, least_worst_remainder(plan, table, lot)) << seed << ", " << welded;
        if (options.ring) continue;
        TablePlan again = plan;
        again.sort(options);
        expect_sound(again);
        EXPECT_TRUE(std::equal(first.string.welds.begin(), first.string.welds.begin() + welded,
                               again.string.welds.begin()));
        EXPECT_TRUE(!options.only_passing ||
                    (again.failing() == 0 && again.string.welds.size() >= first.string.welds.size()));
      }
    }
  }
}

}  // namespace
}  // namespace pipefit::testing
