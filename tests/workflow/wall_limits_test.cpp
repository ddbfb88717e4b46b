#include <gmock/gmock.h>

#include <numeric>

#include "report/report.hpp"
#include "support/error_of.hpp"
#include "support/line_job.hpp"

namespace pipefit::testing {
namespace {

using ::testing::HasSubstr;

void expect_limits_kept(const Project& project) {
  for (const WeldRow& row : evaluate(project).welds)
    EXPECT_TRUE(row.mark->wall->keeps(project.plan->options.wall_limits())) << row.number;
}

/// The least worst hi-lo of any string of five pipes, at the marks that keep the limits.
float best_of_all_strings(const Lot& lot, const WallLimits& limits) {
  std::map<std::pair<End, End>, float> fits;
  for (End a; a.index < lot.ends(); ++a.index)
    for (End b; b.index < lot.ends(); ++b.index) {
      float& least = fits[{a, b}] = INFINITY;
      for (Step step = 0; step < static_cast<Step>(lot.points); ++step)
        if (WallPair(lot, a, b).figures(step).keeps(limits))
          least = std::min(least, hilo_at(lot.profile(a), lot.profile(b), step));
    }
  std::array<Pipe, 5> order{0, 1, 2, 3, 4};
  float best = INFINITY;
  do {
    for (unsigned flips = 0; flips < 32; ++flips) {
      const auto entry = [&](std::uint32_t at) { return End{2 * order.at(at) + (flips >> at & 1)}; };
      float worst = 0;
      for (std::uint32_t at = 1; at < 5; ++at)
        worst = std::max(worst, fits[{entry(at - 1).other(), entry(at)}]);
      best = std::min(best, worst);
    }
  } while (std::ranges::next_permutation(order).found);
  return best;
}

TEST(WallLimits, SmallLotsReachTheExhaustiveOptimumOrAreRefused) {
  int refused = 0;
  for (std::uint64_t seed = 1; seed <= 40; ++seed) {
    LineJob job(generate_project({Model::seamless, 5, 24, seed, true}));
    const PlanOptions options =
        seed % 2 == 0 ? PlanOptions{.outside_limit_mm = 1.2F} : PlanOptions{.max_scf = 1.09};
    const float best = best_of_all_strings(job.project.lot(), options.wall_limits());
    if (std::isinf(best)) {
      EXPECT_THROW(job.sort(options), NoPlan) << seed;
      ++refused;
      continue;
    }
    job.sort(options);
    EXPECT_EQ(job.verdict().worst_mm, best) << seed;
    EXPECT_TRUE(job.verdict().proved_optimal) << seed;
    expect_limits_kept(job.project);
  }
  EXPECT_GT(refused, 2);
  EXPECT_LT(refused, 30);
}

TEST(WallLimits, MendsTurnsAndTheYardsRulesKeepThem) {
  for (const PlanOptions& options :
       {PlanOptions{.limit_mm = 0.8F, .keep = 50, .outside_limit_mm = 1.3F},
        PlanOptions{.limit_mm = 0.9F, .keep = 50, .seam_apart = {20}, .reach = 20, .max_scf = 1.12}}) {
    LineJob job(generate_project({Model::seamless, 60, 72, 1, true}));
    job.sort(options);
    expect_limits_kept(job.project);
    job.make("welded 30");
    const std::vector<Pipe> string = job.string().pipes();
    for (const Pipe pipe : std::span(string).subspan(31, 8))
      expect_limits_kept(job.tried("reject " + job.project.lot().names[pipe]).project);
    const Weld& weld = job.string().welds[40];
    Step step = 0;
    while (job.project.rule().keeps_wall({weld.fixed, weld.loose, step})) ++step;
    EXPECT_THAT(error_of([&] { job.make(turn_welds({{40, step}})); }), HasSubstr("cannot be turned"));
  }
}

}  // namespace
}  // namespace pipefit::testing
