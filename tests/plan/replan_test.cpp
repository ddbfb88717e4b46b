#include <gmock/gmock.h>

#include <array>

#include "plan/pair_table.hpp"
#include "plan/planner.hpp"
#include "plan/replan.hpp"
#include "support/error_of.hpp"

namespace pipefit::testing {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

bool has_weld(const Plan& plan, const Weld& weld) {
  return std::ranges::any_of(
      plan.welds, [&](const Weld& old) { return old.fixed == weld.fixed && old.loose == weld.loose; });
}

std::ptrdiff_t new_welds(const Plan& plan, const Plan& before) {
  return std::ranges::count_if(plan.welds, [&](const Weld& weld) { return !has_weld(before, weld); });
}

/// By trying every way to finish the string, or close the ring, from its made welds.
float least_worst_remainder(const Plan& plan, const PairTable& table, const Lot& lot) {
  const std::vector<Pipe> string = plan.string();
  std::vector<bool> used(lot.pipes());
  for (const Pipe pipe : std::span(string).first(plan.welded_pipes())) used[pipe] = true;
  const auto finish = [&](const auto& self, End free, std::size_t welds) -> float {
    if (welds == 0) return 0;
    if (welds == 1 && plan.options.ring) return table.hilo(free, plan.welds.back().loose);
    float least = INFINITY;
    for (End loose; loose.index < lot.ends(); ++loose.index) {
      if (used[loose.pipe()] || (plan.options.no_flip && loose.side() == Side::south)) continue;
      used[loose.pipe()] = true;
      least = std::min(least, std::max(table.hilo(free, loose), self(self, loose.other(), welds - 1)));
      used[loose.pipe()] = false;
    }
    return least;
  };
  return finish(finish, plan.welds[plan.welded - 1].loose.other(), plan.welds.size() - plan.welded);
}

TEST(Reject, KeepsTheLengthIfNoWeldFailsForIt) {
  const Lot lot = small_lot(6);
  PairTable table = ladder({0, 1, 2, 3, 4, 7});
  Plan plan = make_plan(lot, table, {.limit_mm = 2.5, .keep = 5});
  ASSERT_THAT(plan.spares, ElementsAre(5));

  const Plan closed = reject_pipes(lot, table, plan, std::array{Pipe{2}});
  expect_sound(closed, lot, table, 1);
  EXPECT_EQ(new_welds(closed, plan), 1);
  EXPECT_EQ(closed.string().size(), 4);
  EXPECT_EQ(closed.options.keep, 5) << "the next sort fills the string again";

  plan.options.limit_mm = 3;
  const Plan filled = reject_pipes(lot, table, plan, std::array{Pipe{2}});
  expect_sound(filled, lot, table);
  EXPECT_EQ(new_welds(filled, plan), 2);
  EXPECT_EQ(filled.failing(), 0);

  const Plan unused = reject_pipes(lot, table, plan, std::array{Pipe{5}});
  EXPECT_EQ(unused.welds, plan.welds);
  EXPECT_THAT(unused.rejected, ElementsAre(5));
}

TEST(Reject, ChangesFewWeldsAndLeavesTheOthersTheirMarks) {
  const Lot lot = small_lot(60);
  PairTable table(lot);
  Plan plan = make_plan(lot, table, {});
  plan.options.limit_mm = 1.1F * plan.worst_mm();
  for (Weld& weld : plan.welds) weld = {weld.fixed, weld.loose, {9, 5}, true};
  std::ptrdiff_t most = 0;
  for (Pipe pipe = 0; pipe < lot.pipes(); pipe += 3) {
    const Plan mended = reject_pipes(lot, table, plan, std::array{pipe});
    expect_sound(mended, lot, table);
    for (const Weld& weld : mended.welds) {
      EXPECT_EQ(weld.by_hand && weld.fit.step == 5, has_weld(plan, weld));
      EXPECT_TRUE(has_weld(plan, weld) || weld.fit.hilo <= plan.options.limit_mm);
    }
    most = std::max(most, new_welds(mended, plan));
  }
  EXPECT_THAT(most, AllOf(::testing::Gt(1), ::testing::Le(6)));
}

TEST(Replan, LeavesMadeWeldsAsTheyAreThoughOtherRotationsHaveBecomeBetter) {
  const Lot lot = small_lot(30);
  PairTable table(lot);
  const Plan plan = mark_welded(lot, table, make_plan(lot, table, {}), 10);
  const Lot measured = small_lot(30, 2);
  PairTable again(measured);
  const Plan fresh = plan_remainder(measured, again, plan, {.keep = 20});
  ASSERT_EQ(fresh.welds.size(), 19);
  for (std::size_t i = 0; i < 10; ++i) EXPECT_EQ(fresh.welds[i], plan.welds[i]);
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
      const Plan first = make_plan(lot, table, options);
      Plan plan = first;
      for (std::uint32_t welded = 1; welded <= first.welds.size(); ++welded) {
        plan = mark_welded(lot, table, plan, welded);
        EXPECT_EQ(plan.welds, first.welds);
        EXPECT_LE(plan.lower_bound_mm, least_worst_remainder(plan, table, lot)) << seed << ", " << welded;
        if (options.ring) continue;
        const Plan again = plan_remainder(lot, table, plan, options);
        expect_sound(again, lot, table);
        EXPECT_TRUE(std::equal(first.welds.begin(), first.welds.begin() + welded, again.welds.begin()));
        EXPECT_TRUE(!options.only_passing ||
                    (again.passing() == again.welds.size() && again.welds.size() >= first.welds.size()));
      }
    }
  }
}

TEST(Replan, RefusesByName) {
  const Lot lot = small_lot(20);
  PairTable table(lot);
  const Plan plan = mark_welded(lot, table, make_plan(lot, table, {}), 15);
  EXPECT_THAT(error_of([&] { mark_welded(lot, table, plan, 20); }), HasSubstr("--welded 20"));
  const auto afresh = [&](const Plan& from, const PlanOptions& options) {
    return error_of([&] { plan_remainder(lot, table, from, options); });
  };
  EXPECT_THAT(afresh(plan, {.keep = 15}), HasSubstr("16 pipes already welded"));
  EXPECT_THAT(afresh(plan, {.no_flip = true}), HasSubstr("--no-flip"));
  EXPECT_THAT(afresh(plan, {.ring = true}), HasSubstr("--ring"));
  EXPECT_THAT(afresh(reject_pipes(lot, table, plan, std::array{plan.string().back()}), {.keep = 20}),
              HasSubstr("19 pipes not rejected"));
  EXPECT_THAT(error_of([&] { find_mends(lot, table, {{.ring = true}}, {}); }), HasSubstr("--ring=off"));
  std::vector<Pipe> all_but_one(19);
  std::iota(all_but_one.begin(), all_but_one.end(), Pipe{0});
  EXPECT_THAT(error_of([&] { reject_pipes(lot, table, make_plan(lot, table, {}), all_but_one); }),
              HasSubstr("fewer than 2"));
}

}  // namespace
}  // namespace pipefit::testing
