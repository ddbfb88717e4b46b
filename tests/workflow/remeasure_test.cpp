#include "workflow/remeasure.hpp"

#include "support/line_job.hpp"
#include "support/sample_project.hpp"
#include "support/scan_text.hpp"

namespace pipefit::testing {
namespace {

std::string fresh_scans(std::initializer_list<const char*> ends, int points = 72, int variety = 0) {
  std::string text = wide_header(points);
  for (const char* end : ends) {
    ++variety;
    text += wide_row(end, points, [&](double angle) { return lopsided(angle, 9 * variety); });
  }
  return text;
}

std::string remeasure(Project& project, const std::string& scans) {
  const TempDir folder;
  Edit applied{project};
  read_new_scans(applied, std::array{folder.write("new.csv", scans)}, {}, {});
  std::string note = applied.notes.back();
  LineJob job(project);
  project = apply(applied, {}, job.pairs).project;
  return note;
}

TEST(Remeasuring, NoWeldKeepsAFigureFromAnOldScan) {
  Project before = sample_project();
  before.plan->options.limit_mm = 99;  // So that nothing is mended.
  before.ledger.made.clear();
  before.plan->string.welds[0].by_hand = true;
  Project after = before;
  EXPECT_EQ(remeasure(after, fresh_scans({"new,N", "new,S", "P0006,N", "P0001,S", "<b>007,N"}, 144)),
            "replaced 3 scans (P0001 S, <b>007 N, P0006 N), added 1 pipe (new)");
  const Lot& lot = after.lot();
  const Plan& plan = *after.plan;
  EXPECT_EQ(lot.points, 72);
  EXPECT_NEAR(lot.profile({1})[0], lopsided(0, 36), 1e-4);
  const Report was = evaluate(before), now = evaluate(after);
  for (const std::size_t fixed_rotation : {0, 4}) {
    EXPECT_EQ(now.welds[fixed_rotation].mark->mark_deg, was.welds[fixed_rotation].mark->mark_deg);
    EXPECT_NE(now.welds[fixed_rotation].mark->hilo_mm, was.welds[fixed_rotation].mark->hilo_mm);
  }
  EXPECT_TRUE(plan.string.welds[1] == before.plan->string.welds[1]);
  EXPECT_EQ(now.welds[2].mark->hilo_mm, WeldRule(lot, PairRule{}).best({4}, {6}).hilo);
  EXPECT_TRUE(now.welds[2].changed);
  EXPECT_EQ(now.spares, (std::vector<Pipe>{7, 8}));
  EXPECT_EQ(plan.bound.worst_mm, 0);
  const TempDir folder;
  save_project(OutputFile(folder / "job.pipefit"), after);
  EXPECT_TRUE(load_project(folder / "job.pipefit").project->plan == plan);
}

TEST(Remeasuring, ASkippedPipeJoinsAtTheEndAndNoPipeDropsOut) {
  Project project = new_project(survey_of(fresh_scans({"half,N", "A,N", "A,S", "B,N", "B,S", "C,N", "C,S"})),
                                {.skip_bad = true});
  expect_words(error_of([&] { remeasure(project, fresh_scans({"B,S"}, 4)); }), {"B S", "keeps its old ones"});
  EXPECT_EQ(remeasure(project, fresh_scans({"half,S"}, 72, 20)), "added 1 pipe (half)");
  EXPECT_EQ(project.lot().names, (std::vector<std::string>{"A", "B", "C", "half"}));
}

TEST(Remeasuring, TheNotesOnTheTallyStay) {
  Survey survey = survey_of(fresh_scans({"A,N", "A,S", "B,N", "B,S"}));
  survey.tally_notes[TallyNote::may_be_feet] = "it may be feet";
  Project project = new_project(survey, {});
  remeasure(project, fresh_scans({"B,S"}, 72, 20));
  EXPECT_EQ(project.survey->tally_notes, survey.tally_notes);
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
  Edit tallied{project};
  read_new_tally(tallied, {.tally = folder.write("tally.csv", "pipe,length\nB,11\n")});
  project = tallied.project;
  EXPECT_EQ(project.lot().radii[5], earlier.lot.radii[5]);
  EXPECT_EQ(project.lot().lengths_m, (std::vector{12.2, 11.0}));
}

}  // namespace
}  // namespace pipefit::testing
