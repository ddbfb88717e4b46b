// Counterbores, end items, a last pipe and a length, together with the yard's other rules.

#include <gmock/gmock.h>

#include "project/end_items.hpp"
#include "support/every_string.hpp"
#include "support/random_yard.hpp"
#include "support/thinning.hpp"
#include "workflow/comparison.hpp"

namespace pipefit::testing {
namespace {

TEST(Riser, PlansAreTheBestOfEveryStringAndCutAndClaimOnlyWhatIsTrue) {
  int planned = 0, with_cuts = 0, refused = 0;
  for (std::uint64_t seed = 0; seed < 240 / thinning && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    const YardCase yard = random_riser(seed);
    const auto& [lot, options] = yard;
    LineJob job(project_of(lot));
    take_items(job.project, options);
    const auto pipes = options.keep.value_or(job.project.lot().rack().size());
    try {
      job.sort(options);
      EXPECT_EQ(job.report().pipes(), pipes);
      EXPECT_TRUE((expect_honest(job.report()) && job.verdict().proved_optimal) ||
                  !is_searched_exactly(yard));
      ++planned;
      with_cuts += job.verdict().cuts > 0 && options.has_place_rule() ? 1 : 0;
    } catch (const InputError& error) {
      EXPECT_TRUE(!EveryString(job.project.lot(), options, pipes + options.items().size()).exists() ||
                  !is_searched_exactly(yard))
          << error.what();
      ++refused;
    }
  }
  EXPECT_GT(planned, 150 / thinning);
  EXPECT_GT(with_cuts, 36 / thinning);
  EXPECT_GT(refused, 12 / thinning);
}

TEST(Riser, MendsAndSortsKeepTheItemsAndWeldsMadeOutOfTurn) {
  int mended = 0, sorted = 0, best = 0;
  for (std::uint64_t seed = 1000; seed < 1000 + 280 / thinning && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    const auto [lot, options] = random_riser(seed);
    Random random(seed);
    LineJob job(project_of(lot));
    if (!can_sort(job, options)) continue;
    job.make(fmt::format("made {}", 1 + random.below(job.string().welds.size())));
    expect_honest(job.report());
    job.sort(options);
    best += expect_honest(job.report()) ? 1 : 0;
    ++sorted;
    try {
      job.make("reject " + lot.names[random.below(lot.pipes())]);
    } catch (const InputError&) {
      continue;
    }
    EXPECT_EQ(job.report().welds_aside.size() + job.verdict().made, 1);
    EXPECT_EQ(job.report().pipes() + options.items().size(), job.string().size());
    if (!job.report().breaches.empty()) continue;
    expect_honest(job.report());
    ++mended;
  }
  EXPECT_GT(best, 0.9 * sorted);
  EXPECT_GT(mended, 45 / thinning);
}

TEST(Riser, ALengthIsReachedWithNoPipeOverAndKeptByMends) {
  int checked = 0;
  for (std::uint64_t seed = 0; seed < 60 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    Lot lot = generate_lot({Model::seamless, 6, 8, seed});
    for (double& metres : lot.lengths_m) metres = 6 + random.below(8);
    PlanOptions options{.limit_mm = 0.8F, .length_m = 15 + random.below(18)};
    if (seed % 3 == 0) options.reach = 3;
    if (seed % 4 == 0) options.start_with = {"START-280mm", Side::south, 280};
    LineJob job(project_of(lot));
    job.sort(options);
    const double length_m = job.report().length_m();
    EXPECT_GE(length_m, *options.length_m);
    EXPECT_TRUE(length_m - lot.lengths_m[job.string().welds.back().loose.pipe()] < *options.length_m);
    expect_honest(job.report());
    job.make("reject " + job.name_at(1));
    EXPECT_TRUE(job.report().lacking_m() == 0 || job.report().spares.empty());
    checked += job.report().length_m() != length_m ? 1 : 0;
  }
  EXPECT_GT(checked, 30);
}

/// Too long to exhaust, so that the beam finds it.
Project long_riser(PlanOptions& options) {
  Lot lot = walled_lot({Model::welded, 60, 36, 1});
  for (Pipe pipe = 0; pipe < lot.pipes(); ++pipe) lot.seams_deg.push_back(37.7 * pipe);
  options = {.limit_mm = 0.5F,
             .keep = 52,
             .seam_apart = {20},
             .seam_within = Angle{70},
             .zones = {{100, 250, true, 0.35F}},
             .pins = {{"P0050", Pin::last}},
             .reach = 8,
             .max_turns = 20,
             .start_with = EndItem{"P0001", Side::north},
             .end_with = EndItem{"P0060", Side::south},
             .counterbore = true,
             .min_wall_mm = 18};
  return project_of(lot);
}

TEST(Riser, ThePlanIsTheSameOnAnyNumberOfThreadsAndTellsItsProgress) {
  PlanOptions options;
  Project project = long_riser(options);
  take_items(project, options);
  LineJob job(project);
  std::vector<double> shares;
  const auto sorted = [&](unsigned threads) {
    const Searching searching{{}, 0.03, threads, [&](double share) { shares.push_back(share); }};
    return sort_string(project.rules(options), job.pairs.of(project, options, {}), {}, searching).string;
  };
  const String alone = sorted(1);
  EXPECT_TRUE(std::ranges::is_sorted(shares) && shares.size() > 10);
  EXPECT_EQ(sorted(2), alone);
  EXPECT_EQ(sorted(7), alone);

  project.plan = {options, alone};
  expect_rules_kept(evaluate_welds(project));
  EXPECT_GT(alone.cut_ends(), 0);

  std::stop_source stop;
  const Searching cancelled{stop.get_token(), 1, 3,
                            [&](double share) { return share > 0.05 && stop.request_stop(); }};
  EXPECT_THROW(sort_string(project.rules(options), job.pairs.of(project, options, {}), {}, cancelled),
               Cancelled);
}

TEST(Riser, WhereWeldsMustFailTheOtherGoalIsShownToo) {
  int differing = 0;
  for (std::uint64_t seed = 1; seed <= 8; ++seed) {
    LineJob job(project_of(generate_lot({Model::seamless, 7, 24, seed})));
    PlanOptions options{.limit_mm = 0.4F};
    job.sort(options);
    const Verdict worst = job.verdict();
    const std::optional<OtherGoal> passing = find_alternatives(job.report(), job.pairs).other_goal;
    ASSERT_EQ(passing.has_value(), worst.failing > 0);
    if (!passing) continue;
    options.goal = PlanGoal::passing;
    job.sort(options);
    EXPECT_EQ(passing->verdict.failing, job.verdict().failing);
    EXPECT_EQ(find_alternatives(job.report(), job.pairs).other_goal.value().verdict.worst_mm, worst.worst_mm);
    differing += job.verdict().failing < worst.failing ? 1 : 0;
  }
  EXPECT_GT(differing, 1);
}

TEST(Riser, CuttingTheFailingWeldAndMovingNothingIsAChoice) {
  int offered = 0;
  for (std::uint64_t seed = 1; seed <= 6; ++seed) {
    LineJob job(project_of(walled_lot({Model::seamless, 14, 24, seed})));
    job.sort({.limit_mm = 0.55F, .counterbore = true, .min_wall_mm = 17});
    job.make("issue A");
    Entries left = job.string().entries();
    left.erase(left.begin() + 6);
    const std::vector<Choice> choices = choices_for(job.project, act({"reject", job.name_at(6)}), job.pairs);
    const auto unmoved =
        std::ranges::find(choices, left, [](const Choice& one) { return one.report.string().entries(); });
    ASSERT_NE(unmoved, choices.end()) << seed;
    EXPECT_EQ(unmoved->report.verdict.failing, 0);
    EXPECT_EQ(unmoved->report.changes.new_marks(), 1);
    offered += cut_ends(unmoved->report.welds[5].cuts) > 0 ? 1 : 0;
  }
  EXPECT_GT(offered, 2);
}

TEST(Riser, CounterboresGoWithRingsSimpleOrdersAndOnlyPassing) {
  const PlanOptions cutting{.limit_mm = 0.3F, .counterbore = true, .min_wall_mm = 19};
  for (std::uint64_t seed = 1; seed <= 5; ++seed)
    for (const std::string_view setting :
         {"ring on", "only-passing on", "method greedy", "method delivery"}) {
      SCOPED_TRACE(setting);
      const Words words = split_words(std::string(setting));
      const PlanOptions options = patched({.plan = cutting}, {{&find_setting(words[0]), words[1]}}).plan;
      LineJob job(project_of(walled_lot({Model::seamless, 9, 16, seed})));
      job.sort(options);
      EXPECT_GT(job.verdict().cuts, 0);
      EXPECT_EQ(job.string().is_ring(), options.ring);
      EXPECT_LE(job.verdict().failing_bound, job.verdict().failing);
      EXPECT_TRUE(job.verdict().failing == 0 || !options.only_passing);
    }
}

}  // namespace
}  // namespace pipefit::testing
