#include <gmock/gmock.h>

#include <set>

#include "report/changes.hpp"
#include "support/error_of.hpp"
#include "support/line_job.hpp"
#include "support/yard_model.hpp"

namespace pipefit::testing {
namespace {

using ::testing::HasSubstr;

/// Exactly the welds whose marks are not those of `before` are flagged. Gives their number.
std::ptrdiff_t expect_changes_flagged(const Report& report, const String& before) {
  for (const WeldRow& row : report.welds) {
    const Weld& weld = report.string().welds[row.number - 1];
    EXPECT_EQ(row.changed, std::ranges::none_of(before.welds, [&](const Weld& other) {
                return other.fixed == weld.fixed && other.loose == weld.loose && other.step == weld.step;
              }));
  }
  return std::ranges::count_if(report.welds, &WeldRow::changed);
}

/// 100 of 120 pipes in four stalks, with 55 welds made.
class HalfBuilt : public ::testing::Test {
 protected:
  void SetUp() override {
    job.sort({.keep = 100, .stalks = 4});
    job.make("welded 55");
  }

  void expect_built_part_untouched(const String& mended) const {
    for (std::size_t at = 0; at < 55; ++at) EXPECT_EQ(mended.welds[at], job.string().welds[at]);
    for (std::size_t at = 0; at < 2; ++at) EXPECT_EQ(mended.stalks[at], job.string().stalks[at]);
  }

  LineJob job{generate_project({.pipes = 120, .points = 360, .seed = 1})};
};

TEST_F(HalfBuilt, EveryRejectionKeepsTheLengthPassesAndFlagsExactlyWhatChanged) {
  const std::vector<Pipe> string = job.string().pipes();
  int small_mends = 0;
  for (const Pipe pipe : std::span(string).subspan(56)) {
    SCOPED_TRACE(job.project.lot().names[pipe]);
    const Report mended = evaluate(job.tried("reject " + job.project.lot().names[pipe]).project);
    EXPECT_EQ(mended.string().size(), 100);
    EXPECT_EQ(mended.verdict.failing, 0);
    expect_built_part_untouched(mended.string());
    small_mends += expect_changes_flagged(mended, job.string()) <= 4 ? 1 : 0;
  }
  EXPECT_GE(small_mends, 37);
}

TEST_F(HalfBuilt, FlagsAddUpOverMendsAndBuiltStalksStay) {
  const String first = job.string();
  for (const std::size_t place : {60, 70, 80, 90}) {
    const Project mended =
        job.tried("reject " + job.project.lot().names[first.entry_at(place).pipe()]).project;
    expect_built_part_untouched(mended.plan->string);
    job.project = mended;
    expect_changes_flagged(job.report(), first);
  }
  job.make("issue A");
  EXPECT_EQ(expect_changes_flagged(job.report(), job.string()), 0);
  EXPECT_TRUE(job.report().changes.empty());
}

TEST_F(HalfBuilt, ChoicesDifferAreRankedAndCanBeTaken) {
  const Change mend = act({"reject", job.name_at(70)});
  const std::vector<Choice> choices = choices_for({job.project}, mend, job.pairs);
  ASSERT_EQ(choices.size(), 5);
  std::set<std::vector<Pipe>> strings;
  std::vector<std::pair<std::ptrdiff_t, double>> ranks;
  for (const Choice& choice : choices) {
    strings.insert(choice.report.string().pipes());
    ranks.emplace_back(expect_changes_flagged(choice.report, job.string()), -choice.least_window_deg.value());
  }
  EXPECT_GT(strings.size(), 2);
  EXPECT_TRUE(std::ranges::is_sorted(ranks));
  job.make([&](Edit& edit) {
    mend(edit);
    edit.pending.choice = 4;
  });
  EXPECT_EQ(job.string(), choices[3].report.string());
}

TEST(Mending, KeepsTheLengthAndNeverWorsensTheWorstWeld) {
  LineJob job(generate_project({.pipes = 50, .points = 36, .seed = 3}));
  job.sort();
  const Verdict planned = job.verdict();
  for (const char* limit : {"0.25", "0.32", "0.42"}) {
    job.make(set_options({{&find_setting("limit"), limit}}));
    const Verdict mended = evaluate(job.tried("mend").project).verdict;
    EXPECT_EQ(mended.welds, 49) << limit;
    EXPECT_LE(mended.worst_mm, planned.worst_mm) << limit;
    EXPECT_LE(mended.failing, job.verdict().failing) << limit;
  }
}

TEST(Mending, AShorterStringThatPassesIsOnlyAChoice) {
  Lot lot = generate_lot({Model::seamless, 8, 36, 3});
  for (float& radius : std::span(lot.radii).last(72)) radius += 5;  // The only spare fits nothing.
  LineJob job(new_project(lot, "a lot"));
  job.sort({.limit_mm = 2, .keep = 7});
  const std::vector<Choice> choices = choices_for({job.project}, act({"reject", job.name_at(3)}), job.pairs);
  EXPECT_EQ(std::pair(choices.front().report.verdict.welds, choices.front().report.verdict.failing),
            std::pair(6U, 1U));
  EXPECT_EQ(std::pair(choices.back().report.verdict.welds, choices.back().report.verdict.failing),
            std::pair(5U, 0U));
}

TEST(Mending, ManyHoldsAtOnceLeaveTheWholeStringPassing) {
  LineJob job(generate_project({.pipes = 300, .points = 36}));
  job.sort({.keep = 260});
  job.make([&](Edit& edit) {
    for (std::size_t place = 3; place < 260; place += 16) act({"hold", job.name_at(place)})(edit);
  });
  EXPECT_EQ(job.verdict().passing, 259);
  EXPECT_LT(job.report().changes.new_marks(), 80);
}

TEST(Mending, RefusesByName) {
  LineJob job(generate_project({.pipes = 20, .points = 16})), ring(job.project),
      pair(generate_project({.pipes = 2, .points = 16}));
  job.sort();
  job.make("welded 15");
  EXPECT_THAT(error_of([&] { job.make("welded 20"); }), HasSubstr("--welded 20"));
  EXPECT_THAT(error_of([&] { job.sort({.keep = 15}); }), HasSubstr("16 pipes already welded"));
  EXPECT_THAT(error_of([&] { job.sort({.no_flip = true}); }), HasSubstr("--no-flip"));
  EXPECT_THAT(error_of([&] { job.sort({.ring = true}); }), HasSubstr("--ring"));
  job.make("reject " + job.name_at(19));
  EXPECT_THAT(error_of([&] { job.sort({.keep = 20}); }), HasSubstr("19 pipes not rejected"));
  ring.sort({.ring = true});
  EXPECT_THAT(error_of([&] { ring.make("reject P0001"); }), HasSubstr("--ring=off"));
  pair.sort();
  EXPECT_THAT(error_of([&] { pair.make("reject P0001"); }), HasSubstr("fewer than 2"));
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
    job.sort(options);
    job.make("welded 6");
    for (const std::size_t place : {9, 14, 23}) {
      job.make("reject " + job.name_at(place));
      expect_rules_kept(job.report());
      EXPECT_EQ(job.verdict().welded, 6);
    }
  }
}

}  // namespace
}  // namespace pipefit::testing
