// Small lots under random mixes of the yard's rules, against every string that there is.

#include "support/every_string.hpp"
#include "support/random_yard.hpp"
#include "support/thinning.hpp"

namespace pipefit::testing {
namespace {

TEST(Yard, PlansKeepEveryRuleAndClaimOnlyWhatIsTrue) {
  int planned = 0, refused = 0;
  for (std::uint64_t seed = 0; seed < 400 / thinning && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    const YardCase yard = random_yard(seed);
    const auto& [lot, options] = yard;
    try {
      LineJob job(project_of(lot)), again(job.project);
      job.sort(options);
      EXPECT_EQ(job.string().size(), options.keep.value_or(lot.pipes()));
      EXPECT_TRUE((expect_honest(job.report()) && job.verdict().proved_optimal) ||
                  !is_searched_exactly(yard));
      again.sort(options);
      EXPECT_EQ(again.plan(), job.plan());
      ++planned;
    } catch (const InputError& error) {
      EXPECT_FALSE(error.option.empty());
      EXPECT_TRUE(!EveryString(lot, options, options.keep.value_or(lot.pipes())).exists() ||
                  !is_searched_exactly(yard))
          << error.what();
      ++refused;
    }
  }
  EXPECT_GT(planned, 260 / thinning);
  EXPECT_GT(refused, 20 / thinning);
}

TEST(Yard, ReplanningKeepsTheRulesAndTheMadeWelds) {
  int mended = 0;
  for (std::uint64_t seed = 1000; seed < 1000 + 600 / thinning && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    const auto [lot, options] = random_yard(seed);
    Random random(seed);
    try {
      LineJob job(project_of(lot));
      job.sort(options);
      job.make(fmt::format("welded {}", random.below(job.string().welds.size())));
      expect_honest(job.report());
      const std::vector made(job.string().welds.begin(), job.string().welds.begin() + job.verdict().welded);
      job.make("reject " + lot.names[random.below(lot.pipes())]);
      if (const Report report = job.report(); !report.breaches.empty()) {
        const auto is_lost = [&](const Pin& pin) {
          return pin.pipe == lot.names[report.rejected[0]] || pin.place >= lot.pipes();
        };
        EXPECT_TRUE(std::ranges::any_of(options.pins, is_lost) ||
                    !EveryString(lot, options, job.string().size(), &report).exists());
        continue;
      }
      expect_honest(job.report());
      ++mended;
      job.sort(options);
      expect_honest(job.report());
      EXPECT_TRUE(std::ranges::equal(made, std::span(job.string().welds).first(made.size())));
    } catch (const InputError&) {
      continue;
    }
  }
  EXPECT_GT(mended, 200 / thinning);
}

TEST(Yard, SortsAroundWeldsMadeOutOfTurnKeepTheRulesAndClaimOnlyWhatIsTrue) {
  int sorted = 0, best = 0;
  for (std::uint64_t seed = 2000; seed < 2400 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    const auto [lot, options] = random_yard(seed);
    Random random(seed);
    LineJob job(project_of(lot));
    if (!can_sort(job, options)) continue;
    const auto welds = static_cast<std::uint32_t>(job.string().welds.size());
    if (welds < 2) continue;
    job.make(fmt::format("made {},{}", 2 + random.below(welds - 1), 1 + random.below(welds)));
    expect_honest(job.report());
    job.sort(options);
    best += expect_honest(job.report()) ? 1 : 0;
    ++sorted;
  }
  EXPECT_GT(sorted, 120);
  EXPECT_GT(best, 0.9 * sorted);
}

TEST(Yard, LotsTooLargeToExhaustKeepTheRulesToo) {
  Lot lot = generate_lot({Model::welded, 30, 24, 1});
  for (Pipe pipe = 0; pipe < lot.pipes(); ++pipe) {
    lot.seams_deg.push_back(37.7 * pipe);
    lot.lengths_m[pipe] = 9 + pipe % 5;
  }
  for (const std::optional<std::uint32_t> reach : {std::optional(12U), {}}) {
    const PlanOptions options{.limit_mm = 0.9F,
                              .keep = 25,
                              .goal = PlanGoal::passing,
                              .mark_error = {10},
                              .seam_apart = {30},
                              .seam_within = Angle{80},
                              .zones = {{100, 170, true, 0.6F}},
                              .pins = {{"P0009", 1}, {"P0003", 14}},
                              .reach = reach,
                              .max_turns = 4};
    LineJob job(project_of(lot));
    job.sort(options);
    job.make("welded 8");
    expect_rules_kept(job.report());
    job.make("reject " + job.name_at(17));
    expect_rules_kept(job.report());
  }
}

}  // namespace
}  // namespace pipefit::testing
