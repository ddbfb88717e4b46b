#include <gmock/gmock.h>

#include <numeric>

#include "plan/counterbore/cutter.hpp"
#include "project/machining.hpp"
#include "report/changes.hpp"
#include "support/line_job.hpp"
#include "support/walled_lot.hpp"
#include "workflow/remeasure.hpp"

namespace pipefit::testing {
namespace {

using ::testing::Contains;
using ::testing::HasSubstr;

PlanOptions cutting(float limit_mm, double min_wall_mm = 18) {
  return {.limit_mm = limit_mm, .counterbore = true, .min_wall_mm = min_wall_mm, .counterbore_margin_mm = 0};
}

struct Price {
  int ends = 1000;  ///< As it starts, a failure.
  double metal_mm2 = 0;

  friend auto operator<=>(const Price&, const Price&) = default;
};

/// Tries every two diameters, and asks `fits` about the lot so cut.
template <typename Fits>
Price cheapest_by_trial(const Lot& lot, End a, End b, const PlanOptions& options, const Fits& fits) {
  const auto radii_for = [&](End end) {
    std::vector<float> radii{0};
    for (auto steps = static_cast<int>(2 * std::ranges::min(lot.profile(end)) / options.diameter_step_mm) + 1;
         ; ++steps) {
      const auto radius = static_cast<float>(steps * options.diameter_step_mm / 2);
      if (cut_figures(lot, end, radius).wall_left_mm < *options.min_wall_mm) return radii;
      radii.push_back(radius);
    }
  };
  Price best;
  for (const float first : radii_for(a))
    for (const float second : radii_for(b)) {
      const Price price{(first > 0 ? 1 : 0) + (second > 0 ? 1 : 0),
                        metal_mm2(lot.profile(a), first) + metal_mm2(lot.profile(b), second)};
      if (price >= best) continue;
      Lot cut = lot;
      cut_end(cut, a, first, lot.is_centred);
      cut_end(cut, b, second, lot.is_centred);
      if (fits(cut)) best = price;
    }
  return best;
}

TEST(Counterbore, TheLeastCutsAreThoseOfTryingEveryTwoDiameters) {
  std::map<int, int> kinds;
  for (std::uint64_t seed = 1; seed <= 100; ++seed) {
    Lot lot = walled_lot({Model::seamless, 2, 12, seed});
    lot.is_centred = seed % 4 < 2;
    PlanOptions options = cutting(0.3F, 18.2);
    options.diameter_step_mm = seed % 2 == 0 ? 0.5 : 0.2;
    planning::Effort effort;
    planning::Cutter cutter(lot, options, effort);
    for (Step step = 0; step < 12; ++step) {
      const Price tried = cheapest_by_trial(lot, {0}, {2}, options, [&](const Lot& cut) {
        return hilo_at(cut.profile({0}), cut.profile({2}), step) <= options.limit_mm;
      });
      const auto cut = cutter.least({0}, {2}, {}, step);
      EXPECT_EQ(cut ? (Price{cut->ends(), cut->metal_mm2}) : Price{}, tried) << seed << ' ' << step;
      ++kinds[tried.ends];
    }
  }
  EXPECT_GT(std::min({kinds[1], kinds[2], kinds[Price{}.ends]}), 10);
}

/// Of every string of so many pipes, with a failure as 1000 ends.
int fewest_of_all_strings(const Lot& lot, const PlanOptions& options, const std::vector<Pipe>& held) {
  std::map<std::pair<End, End>, int> prices;
  for (End a; a.index < lot.ends(); ++a.index)
    for (End b{2 * a.pipe() + 2}; b.index < lot.ends(); ++b.index)
      prices[{a, b}] = prices[{b, a}] =
          cheapest_by_trial(lot, a, b, options, [&](const Lot& cut) {
            return passes(WeldRule(cut, options).best(a, b).hilo, options.limit_mm);
          }).ends;
  std::vector<Pipe> order(lot.pipes());
  std::iota(order.begin(), order.end(), 0);
  std::erase_if(order, [&](Pipe pipe) { return std::ranges::count(held, pipe) > 0; });
  const std::size_t count = std::min<std::size_t>(options.keep.value_or(lot.pipes()), order.size());
  int fewest = 1'000'000;
  do {
    for (unsigned flips = 0; flips < (options.no_flip ? 1 : 1U << count); ++flips) {
      const auto entry = [&](std::uint32_t at) { return End{2 * order[at] + (flips >> at & 1)}; };
      int sum = 0;
      for (std::uint32_t at = 1; at < count; ++at) sum += prices[{entry(at - 1).other(), entry(at)}];
      fewest = std::min(fewest, sum);
    }
  } while (std::ranges::next_permutation(order).found);
  return fewest;
}

TEST(Counterbore, SmallLotsReachAndProveTheExhaustiveOptimum) {
  for (std::uint32_t seed = 1; seed <= 36; ++seed) {
    SCOPED_TRACE(seed);
    Lot lot = seed % 2 == 0 ? walled_lot({Model::welded, 5, 12, seed})
                            : generate_lot({Model::seamless, 5, 12, seed, true});
    PlanOptions options = cutting(0.25F, seed % 2 == 0 ? 19 : 20.4);
    options.diameter_step_mm = 0.4;
    if (seed % 3 == 0) options.keep = 3 + seed % 2;
    if (seed % 5 == 0) options.mark_error = {30};
    if (seed % 6 == 1) options.max_scf = 1.6;
    options.no_flip = seed % 7 == 0;
    LineJob job(new_project(lot, "a lot"));
    PreparedLot prepared = *job.project.prepared;
    lot.is_centred = prepared.lot.is_centred = seed > 18;
    job.project.prepared = std::make_shared<const PreparedLot>(std::move(prepared));
    job.sort(options);
    const int fewest = fewest_of_all_strings(lot, options, job.report().held);
    EXPECT_EQ(1000 * job.verdict().failing + job.string().cut_ends(), fewest);
    EXPECT_LE(1000 * job.verdict().failing_bound + job.plan().bound.cuts, fewest);
    // Under a limit on the wall, a deeper cut than the least may be what passes.
    EXPECT_EQ(job.verdict().proved_optimal, !options.max_scf || fewest == 0);
  }
}

TEST(Counterbore, AHundredPipesNeedTheKnownFewestEnds) {
  for (const auto& [model, limit, step, margin, ends] : {std::tuple{Model::seamless, 0.3F, 0.1, 0.0F, 58U},
                                                         {Model::seamless, 0.35F, 0.1, 0.0F, 17U},
                                                         {Model::seamless, 0.35F, 0.1, 0.05F, 24U},
                                                         {Model::welded, 0.35F, 0.5, 0.0F, 16U},
                                                         {Model::welded, 0.4F, 0.1, 0.0F, 3U}}) {
    LineJob job(new_project(walled_lot({model, 100}), "a lot"));
    PlanOptions options = cutting(limit);
    options.diameter_step_mm = step;
    options.counterbore_margin_mm = margin;
    job.sort(options);
    EXPECT_EQ(job.verdict().failing, 0);
    EXPECT_EQ(job.string().cut_ends(), ends);
    EXPECT_TRUE(job.verdict().proved_optimal);
    const Report report = job.report();
    for (const Counterbore& cut : report.counterbores) {
      EXPECT_GE(cut.wall_left_mm, 18);
      EXPECT_LE(report.welds[cut.weld].mark->hilo_mm, limit - margin);
    }
  }
}

class Machining : public ::testing::Test {
 protected:
  void SetUp() override {
    PlanOptions options = cutting(0.35F);
    options.keep = 28;
    job.sort(options);
    job.make("issue A");
    ASSERT_GT(job.string().cut_ends(), 4);
  }

  LineJob job{new_project(generate_lot({Model::seamless, 30, 60, 2, true}), "a lot")};
};

TEST_F(Machining, AMendKeepsTheCutsOfThePipesThatStayAndTellsOfTheRest) {
  const std::vector<Counterbore> before = evaluate(job.project).counterbores;
  for (const Counterbore& gone : before) {
    const Edit mended = job.tried("reject " + job.project.lot().names[gone.end.pipe()]);
    const Report report = evaluate(mended.project);
    EXPECT_EQ(report.verdict.failing, 0);
    EXPECT_THAT(mended.notes, Contains(HasSubstr("no longer cut")));
    for (const Counterbore& cut : report.counterbores) {
      EXPECT_GE(cut.wall_left_mm, 18);
      const auto was = std::ranges::find(before, cut.end, &Counterbore::end);
      if (was == before.end() || was->diameter_mm != cut.diameter_mm) {
        EXPECT_TRUE(report.welds[cut.weld].changed);
      }
    }
  }
}

TEST_F(Machining, TheScanOfAMachinedEndTakesItOffTheListAndChangesNoWeld) {
  const TempDir folder;
  const Counterbore cut = evaluate(job.project).counterbores.front();
  const std::uint32_t ends = job.string().cut_ends();
  const std::array scans{folder.write("again.csv", scan_file_of(job.project.lot(), {cut.end}))};
  job.make([&](Edit& edit) { read_new_scans(edit, scans, job.project.scan_options, {}); });
  EXPECT_EQ(job.string().cut_ends(), ends - 1);
  EXPECT_EQ(job.verdict().failing, 0);
  EXPECT_TRUE(job.report().changes.empty());
}

}  // namespace
}  // namespace pipefit::testing
