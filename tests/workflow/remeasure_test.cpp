#include "workflow/remeasure.hpp"

#include "core/plan_fault.hpp"
#include "project/settle.hpp"
#include "support/sample_project.hpp"
#include "support/scan_text.hpp"

namespace pipefit::testing {
namespace {

std::string fresh_scans(std::initializer_list<const char*> ends, int points = 72) {
  std::string text = wide_header(points);
  int variety = 0;
  for (const char* end : ends) {
    ++variety;
    text += wide_row(end, points, [&](double angle) { return lopsided(angle, 9 * variety); });
  }
  return text;
}

std::string remeasure(Project& project, const std::string& scans) {
  const TempDir folder;
  Applied applied{project};
  read_new_scans(applied, std::array{folder.write("new.csv", scans)}, {}, {});
  project = applied.project;
  if (project.plan) settle(project);
  return applied.notes.back();
}

TEST(Remeasuring, NoWeldKeepsAFigureFromAnOldScan) {
  const Project before = sample_project();
  Project after = before;
  EXPECT_EQ(remeasure(after, fresh_scans({"new,N", "new,S", "P0006,N", "P0001,S", "<b>007,N"}, 144)),
            "replaced 3 scans (P0001 S, <b>007 N, P0006 N), added 1 pipe (new)");
  const Lot& lot = after.lot();
  const Plan& plan = *after.plan;
  EXPECT_EQ(lot.points, 72);
  EXPECT_NEAR(lot.profile({1})[0], lopsided(0, 36), 1e-4);
  EXPECT_EQ(find_plan_fault(plan, lot), std::nullopt);
  for (const std::size_t fixed_rotation : {0, 4}) {
    EXPECT_EQ(plan.welds[fixed_rotation].fit.step, before.plan->welds[fixed_rotation].fit.step);
    EXPECT_NE(plan.welds[fixed_rotation].fit.hilo, before.plan->welds[fixed_rotation].fit.hilo);
  }
  EXPECT_TRUE(plan.welds[1] == before.plan->welds[1]);
  EXPECT_TRUE(plan.welds[2].fit == WeldRule(lot, PairRule{}).best({4}, {6}));
  EXPECT_TRUE(plan.welds[2].changed);
  EXPECT_EQ(plan.spares, (std::vector<Pipe>{7, 8}));
  EXPECT_EQ(plan.lower_bound_mm, 0);
  const TempDir folder;
  save_project(OutputFile(folder / "job.pipefit"), after);
  EXPECT_TRUE(load_project(folder / "job.pipefit").project.plan == plan);
}

TEST(Remeasuring, ASkippedPipeJoinsAtTheEndAndNoPipeDropsOut) {
  Project project = new_project(survey_of(fresh_scans({"half,N", "A,N", "A,S", "B,N", "B,S", "C,N", "C,S"})),
                                {.skip_bad = true});
  expect_words(error_of([&] { remeasure(project, fresh_scans({"B,S"}, 4)); }), {"B S", "keeps its old ones"});
  EXPECT_EQ(remeasure(project, fresh_scans({"half,S"})), "added 1 pipe (half)");
  EXPECT_EQ(project.lot().names, (std::vector<std::string>{"A", "B", "C", "half"}));
}

TEST(Remeasuring, OtherEndsKeepTheProfilesThatAnEarlierCleaningGaveThem) {
  Project project = new_project(survey_of(fresh_scans({"A,N", "A,S", "B,N", "B,S"})), {});
  PreparedLot earlier = *project.prepared;
  earlier.lot.radii[5] += 0.25F;
  project.prepared = std::make_shared<const PreparedLot>(earlier);
  remeasure(project, fresh_scans({"B,S"}));
  EXPECT_EQ(project.lot().radii[5], earlier.lot.radii[5]);
  EXPECT_NE(project.lot().radii.back(), earlier.lot.radii.back());
  const TempDir folder;
  Applied tallied{project};
  read_new_tally(tallied, {.tally = folder.write("tally.csv", "pipe,length\nB,11\n")});
  project = tallied.project;
  EXPECT_EQ(project.lot().radii[5], earlier.lot.radii[5]);
  EXPECT_EQ(project.lot().lengths_m, (std::vector{12.2, 11.0}));
}

}  // namespace
}  // namespace pipefit::testing
