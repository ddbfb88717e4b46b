#include <map>
#include <ranges>
#include <set>

#include "job/live_job.hpp"

#include <gtest/gtest.h>

#include "core/random.hpp"
#include "opencl/device_list.hpp"
#include "support/open_job.hpp"
#include "support/reshaped_lot.hpp"

namespace pipefit::testing {
namespace {

class LiveOnADevice : public ::testing::Test {
 protected:
  void generate(const std::string& lines) {
    open.run_all(lines);
    live.set_on(true);
    settle();
  }
  void poll_until(const std::function<bool()>& holds) {
    for (live.poll(); !holds(); live.poll()) std::this_thread::sleep_for(std::chrono::microseconds(200));
  }
  void settle() {
    poll_until([&] { return !live.busy(); });
  }
  void ask(const Wish& wish, std::uint32_t pipes) {
    for (const auto& [slider, value] : {std::pair{Slider::ovality, wish.ovality},
                                        {Slider::scatter, wish.scatter},
                                        {Slider::filter, wish.filter_upr},
                                        {Slider::mark_error, wish.mark_error_deg},
                                        {Slider::pipes, pipes}})
      live.set(slider, value);
    settle();
  }

  void expect_as_wished(const Lot& scanned, const Wish& wish, std::uint32_t pipes) {
    ask(wish, pipes);
    ASSERT_TRUE(live.is_count_current() && live.is_string_current());
    const auto expected = wished_matrix(scanned, wish, pipes);
    const std::vector<End>& order = *live.pass()->request.order;
    ASSERT_EQ(order.size(), 2 * pipes);
    const auto hilo =
        opencl::read<float>(device.make_queue(), live.matrix()->hilo(), pair_count(order.size()));
    for (std::uint32_t row = 0; row < order.size(); ++row)
      for (std::uint32_t column = row + 1; column < order.size(); ++column)
        if (order[row].pipe() != order[column].pipe()) {
          ASSERT_NEAR(hilo[pair_index(row, column, order.size())],
                      expected[order[row].index][order[column].index], reshaping_slack_mm);
        }
    const auto [fewest, most] = passing_range(expected, limit_mm);
    EXPECT_GE(live.pass()->lap.histogram->passing, fewest);
    EXPECT_LE(live.pass()->lap.histogram->passing, most);

    const BestString& string = *live.string();
    std::vector<Pipe> laid = String{string.welds}.pipes();
    std::ranges::sort(laid);
    EXPECT_TRUE(std::ranges::equal(laid, std::views::iota(0U, pipes)));
    for (std::size_t at = 0; at < string.welds.size(); ++at)
      EXPECT_NEAR(string.judged_mm[at], expected[string.welds[at].fixed.index][string.welds[at].loose.index],
                  reshaping_slack_mm);
    EXPECT_NEAR(string.worst_mm(), least_worst_weld(expected), reshaping_slack_mm);
    EXPECT_TRUE(string.is_proved);
  }

  opencl::Device device{opencl::choose_device()};
  OpenJob open;
  float limit_mm = 0.9F;
  std::shared_ptr<const std::vector<End>> backwards;
  LiveJob live{open.job.state(), device,
               [this](const WhatIfLot& lot) {
                 if (!backwards || backwards->size() != lot.lot().ends()) {
                   const std::vector<End> ends = first_ends(lot.lot().ends());
                   backwards = std::make_shared<const std::vector<End>>(ends.rbegin(), ends.rend());
                 }
                 return LiveJob::Look{backwards, {0, 3, limit_mm}};
               },
               [] {}};
};

TEST_F(LiveOnADevice, EveryEngineGivesTheMatrixTheCountAndTheBestStringOfTheReshapedLot) {
  generate("generate seamless 12 37 5");
  const Project before = *open.job.state().project;
  Random random(1);
  for (int round = 0; round < 16; ++round) {
    SCOPED_TRACE(round);
    live.set_engine(static_cast<LiveEngine>(round % 4));
    expect_as_wished(
        before.scanned(),
        {random.uniform(0, 3), random.uniform(0, 3), round % 3 == 0 ? INFINITY : random.uniform(2, 20),
         round % 5 < 2 ? 0 : random.uniform(0, 10)},
        round == 7 ? 2 : 6 + random.below(6));
  }
  EXPECT_EQ(*open.job.state().project, before);
  EXPECT_FALSE(open.job.state().unsaved);
}

TEST_F(LiveOnADevice, ItStartsFromTheJobAsItIsAndFollowsItsRulesAndItsLot) {
  generate("set mark-error 4\nset scan-error 0.05\nset seam-apart 40\ngenerate welded 30 37 2");
  EXPECT_EQ(live.what_if(), (WhatIf{.mark_error_deg = 4, .pipes = 30}));
  EXPECT_EQ(live.string()->worst_mm(), open.report().verdict.worst_judged_mm);
  ask({.ovality = 2}, 10);
  generate("generate seamless 20 37 3");
  EXPECT_EQ(live.what_if(), (WhatIf{.mark_error_deg = 4, .pipes = 20}));
  EXPECT_EQ(live.string()->worst_mm(), open.report().verdict.worst_judged_mm);
}

TEST_F(LiveOnADevice, AJobsOwnFilterIsReplacedAndNotAddedTo) {
  const TempDir folder;
  const Lot lot = generate_lot({Model::seamless, 8, 37, 6});
  std::string scans = "pipe,end,angle_deg,radius_mm\n";
  for (End end; end.index < lot.ends(); ++end.index)
    for (std::uint32_t k = 0; k < lot.points; ++k)
      scans += fmt::format("{},{},{},{}\n", lot.names[end.pipe()], end.letter(), 360.0 * k / lot.points,
                           lot.profile(end)[k]);
  const std::string opening = "open " + folder.write("scans.csv", scans).string();
  open.run_all("set points 37\n" + opening);
  const Lot unfiltered = open.job.state().project->scanned();
  generate("set filter-upr 3\n" + opening);
  EXPECT_EQ(live.what_if().filter_upr, 3);
  EXPECT_EQ(live.string()->worst_mm(), open.report().verdict.worst_mm);
  for (const double filter_upr : {3.0, 9.0, WhatIf::no_filter})
    expect_as_wished(unfiltered, {1.5, 1, filter_upr}, 8);
}

TEST_F(LiveOnADevice, NoFigureIsCurrentUntilASlowEngineHasCaughtUpWithTheLastValue) {
  generate("generate seamless 40 100 1");
  const Lot& lot = *open.job.state().lot();
  const auto at_first = live.pass()->lap.histogram->passing;
  live.set_engine(LiveEngine::scalar);
  live.set(Slider::ovality, 3);
  EXPECT_FALSE(live.is_count_current() || live.is_string_current());
  live.poll();
  ASSERT_TRUE(live.is_pass_current());
  EXPECT_EQ(live.pass()->stale_rows, 79);
  // The matrix for 3 is under way, and must not be taken for that of 0.
  live.set(Slider::ovality, 0);
  poll_until([&] { return live.is_count_current(); });
  const auto [fewest, most] = passing_range(wished_matrix(lot, {.ovality = 0}, 40), limit_mm);
  ASSERT_GT(fewest, at_first);
  EXPECT_GE(live.pass()->lap.histogram->passing, fewest);
  EXPECT_LE(live.pass()->lap.histogram->passing, most);
  EXPECT_FALSE(live.is_string_current());
  settle();
  EXPECT_EQ(live.string()->what_if.ovality, 0);

  limit_mm = 0.3F;
  live.poll();
  EXPECT_FALSE(live.is_count_current());
  live.cancel();
  settle();
  EXPECT_FALSE(live.is_count_current());
  live.set_engine(LiveEngine::cores);
  settle();
  EXPECT_LT(live.pass()->lap.histogram->passing, fewest);
}

TEST_F(LiveOnADevice, ASweepHasTheBestStringOfEachStep) {
  generate("generate seamless 9 37 7");
  ask({.scatter = 0.5}, 9);
  live.start_sweep(Slider::ovality);
  settle();
  const Sweep& sweep = *live.sweep();
  ASSERT_EQ(sweep.strings.size(), 13);
  for (std::size_t step = 0; step < 13; ++step)
    EXPECT_NEAR(
        sweep.strings[step].worst_mm(),
        least_worst_weld(wished_matrix(*open.job.state().lot(), {0.25 * static_cast<double>(step), 0.5}, 9)),
        reshaping_slack_mm);
  EXPECT_TRUE(sweep.passes_through(live.what_if().with(Slider::ovality, 2.2)));
  EXPECT_FALSE(sweep.passes_through(live.what_if().with(Slider::scatter, 1)));
  live.start_sweep(Slider::pipes);
  settle();
  EXPECT_EQ(live.sweep()->strings.size(), 8);
}

TEST(LivePlaying, TakesEachSliderToItsEndsAndBringsItBack) {
  const WhatIf home{1.2, 0.9, WhatIf::no_filter, 1.5, 40};
  LivePlay play;
  WhatIf now = home;
  std::map<Slider, std::set<double>> seen;
  for (int tick = 0; tick < 22 * 20 - 2; ++tick) {
    now = play.advanced(now, 0.05, 200);
    for (const Slider slider : all_sliders) seen[slider].insert(now.of(slider));
  }
  EXPECT_EQ(now, home);
  EXPECT_FALSE(play.is_moving());
  for (const auto& [slider, least, most] : {std::tuple{Slider::ovality, 0.0, 3.0},
                                            {Slider::scatter, 0.0, 3.0},
                                            {Slider::mark_error, 1.5, 10.0},
                                            {Slider::filter, 2.0, WhatIf::no_filter}}) {
    EXPECT_EQ(std::pair(*seen[slider].begin(), *seen[slider].rbegin()), std::pair(least, most));
    EXPECT_GT(seen[slider].size(), 15);
  }
}

}  // namespace
}  // namespace pipefit::testing
