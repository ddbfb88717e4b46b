#include <gmock/gmock.h>

#include <set>

#include "core/plan_fault.hpp"
#include "report/changes.hpp"
#include "support/line_job.hpp"
#include "support/yard_model.hpp"

namespace pipefit::testing {
namespace {

bool has_mark_of(const Plan& plan, const Weld& weld) {
  return std::ranges::any_of(plan.welds, [&](const Weld& other) {
    return other.fixed == weld.fixed && other.loose == weld.loose && other.fit.step == weld.fit.step;
  });
}

std::ptrdiff_t flagged(const Plan& plan) {
  return std::ranges::count_if(plan.welds, &Weld::changed);
}

/// 100 of 120 pipes in four stalks, with 55 welds made.
class HalfBuilt : public ::testing::Test {
 protected:
  void SetUp() override {
    job.make(Sort{{.keep = 100, .stalks = 4}});
    job.make(MarkWelded{55});
  }

  void expect_built_part_untouched(const Plan& mended) const {
    for (std::size_t at = 0; at < 55; ++at) EXPECT_EQ(mended.welds[at], job.plan().welds[at]);
    for (std::size_t at = 0; at < 2; ++at) EXPECT_EQ(mended.stalks[at], job.plan().stalks[at]);
  }

  LineJob job{generate_project({.pipes = 120, .points = 360, .seed = 1})};
};

TEST_F(HalfBuilt, EveryRejectionKeepsTheLengthPassesAndFlagsExactlyWhatChanged) {
  const std::vector<Pipe> string = job.plan().string();
  int small_mends = 0;
  for (const Pipe pipe : std::span(string).subspan(56)) {
    SCOPED_TRACE(job.project.lot().names[pipe]);
    const Plan mended = *job.tried(MendString{{pipe}}).project.plan;
    EXPECT_EQ(find_plan_fault(mended, job.project.lot()), std::nullopt);
    EXPECT_EQ(mended.string().size(), 100);
    EXPECT_EQ(mended.failing(), 0);
    expect_built_part_untouched(mended);
    for (const Weld& weld : mended.welds) EXPECT_EQ(weld.changed, !has_mark_of(job.plan(), weld));
    small_mends += flagged(mended) <= 4 ? 1 : 0;
  }
  EXPECT_GE(small_mends, 37);
}

TEST_F(HalfBuilt, FlagsAddUpOverMendsAndBuiltStalksStay) {
  const Plan first = job.plan();
  const std::vector<Pipe> string = first.string();
  for (const std::size_t place : {60, 70, 80, 90}) {
    const Plan mended = *job.tried(MendString{{string[place]}}).project.plan;
    expect_built_part_untouched(mended);
    job.make(MendString{{string[place]}});
    for (const Weld& weld : job.plan().welds) EXPECT_EQ(weld.changed, !has_mark_of(first, weld));
  }
  job.make(IssueRevision{"A"});
  EXPECT_EQ(flagged(job.plan()), 0);
  EXPECT_TRUE(changes_of(job.project).empty());
}

TEST_F(HalfBuilt, ChoicesDifferAreRankedAndCanBeTaken) {
  MendString mend{{job.plan().string()[70]}};
  const std::vector<Choice> choices = choices_for({job.project}, mend, job.pairs);
  ASSERT_EQ(choices.size(), 5);
  std::set<std::vector<Pipe>> strings;
  std::vector<std::pair<std::ptrdiff_t, double>> ranks;
  for (const Choice& choice : choices) {
    strings.insert(choice.report.project.plan->string());
    ranks.emplace_back(flagged(*choice.report.project.plan), -choice.least_window_deg.value());
  }
  EXPECT_GT(strings.size(), 2);
  EXPECT_TRUE(std::ranges::is_sorted(ranks));
  mend.choice = 4;
  EXPECT_EQ(job.tried(mend).project.plan->welds, choices[3].report.project.plan->welds);
}

TEST(Mending, ObeysTheYardsRules) {
  Lot lot = generate_lot({Model::welded, 36, 24, 2});
  for (const PlanOptions& options : std::vector<PlanOptions>{
           {.limit_mm = 0.9F, .keep = 28, .mark_error = {10}, .seam_apart = {40}, .max_turns = 3},
           {.limit_mm = 0.9F, .keep = 28, .seam_within = Angle{90}},
           {.limit_mm = 0.9F,
            .keep = 28,
            .zones = {{12, 18, false, 0.6F}},
            .pins = {{"P0020", 20}},
            .reach = 8}}) {
    LineJob job(new_project(lot, "a lot"));
    job.make(Sort{options});
    job.make(MarkWelded{6});
    for (const std::size_t place : {9, 14, 23}) {
      job.make(MendString{{job.plan().string()[place]}});
      expect_rules_kept(job.plan(), job.project.lot());
      EXPECT_EQ(job.plan().welded, 6);
    }
  }
}

}  // namespace
}  // namespace pipefit::testing
