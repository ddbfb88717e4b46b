// A revision covers all that is printed, and nothing orders its string afresh unasked.

#include <fmt/format.h>

#include "support/issued_job.hpp"

namespace pipefit::testing {
namespace {

using Revisions = WithIssuedJob;
using ::testing::Not;

std::string footer_code(const std::string& paper) {
  return paper.substr(paper.rfind("plan ") + 5, 8);
}

TEST_F(Revisions, AWeldThatSlidesIntoAZoneIsAChange) {
  const Json plan = json("pipefit job a.pipefit set pipe-length 11");
  EXPECT_EQ(plan["welds"][17]["limit_mm"], 0.6);
  EXPECT_EQ(issued["welds"][17]["limit_mm"], 1);
  EXPECT_TRUE(plan["welds"][17]["changed"]);
  const auto change = std::ranges::find(plan["changes"], plan["welds"][17]["tag"],
                                        [](const Json& one) { return one["tag"]; });
  ASSERT_NE(change, plan["changes"].end());
  EXPECT_EQ((*change)["was"]["limit_mm"], 1);
  EXPECT_THAT(paper("pipefit job a.pipefit changes x.pdf"), HasSubstr("was 1"));
}

TEST_F(Revisions, AnotherTapeChangesEveryWeldAndALooserLimitOnlyTheCode) {
  const std::string code = footer_code(paper("pipefit plan a.pipefit -o x.pdf"));
  const Json taped = json("pipefit plan a.pipefit --tape-diameter 400");
  EXPECT_EQ(taped["changes"].size(), 33);
  EXPECT_EQ(taped["changes"][0]["was"]["tape_mm"], issued["welds"][0]["tape_mm"]);
  EXPECT_NE(footer_code(paper("pipefit plan a.pipefit --tape-diameter 400 -o x.pdf")), code);
  EXPECT_TRUE(json("pipefit job a.pipefit set limit 1.2")["changes"].empty());
  EXPECT_NE(footer_code(paper("pipefit plan a.pipefit -o x.pdf")), code);
  const Json event = json("pipefit log a.pipefit")["events"].back();
  EXPECT_EQ((Json{event["event"], event["subject"], event["detail"]}),
            (Json{"rules", "limit", "1.2; it was 1"}));
}

TEST_F(Revisions, AMadeWeldKeepsItsLimitAndReadingsCanBeWithdrawn) {
  succeed("pipefit job a.pipefit reading 10 0.8");
  const Json unzoned = json("pipefit job a.pipefit zones")["welds"][9];
  EXPECT_EQ((Json{unzoned["limit_mm"], unzoned["result"]}), (Json{0.6, "fail"}));
  expect_refusal("pipefit job a.pipefit withdraw 10", 2, {"WHY"});
  const Json withdrawn = json("pipefit job a.pipefit withdraw 10 read off the wrong weld")["welds"][9];
  EXPECT_TRUE(withdrawn["made"] && withdrawn["measured_mm"].is_null());
  succeed("pipefit job a.pipefit not-made 10");
  const Json log = json("pipefit log a.pipefit");
  EXPECT_EQ(log["withdrawn_readings"][0]["hilo_mm"], 0.8);
  EXPECT_EQ(log["events"].back()["event"], "not-made");
  EXPECT_THAT(paper("pipefit log a.pipefit -o x.pdf"), HasSubstr("0.8 mm: read off the wrong weld"));
}

TEST_F(Revisions, OnlyASavedPlanNamesOne) {
  expect_refusal("pipefit plan a.pipefit --issue B -o b.pdf", 2, {"-o JOB.pipefit"});
  EXPECT_THAT(paper("pipefit plan a.pipefit --paper letter -o x.pdf"),
              ::testing::AllOf(HasSubstr("Revision A"), Not(HasSubstr("DRAFT"))));
  for (const std::string options : {"", " --changes"})
    EXPECT_THAT(paper("pipefit plan a.pipefit --reject " + loose_pipe(20) + options + " -o x.pdf"),
                ::testing::AllOf(HasSubstr("DRAFT"), Not(HasSubstr("evision"))));
  folder.write("gauge.csv", "weld,hilo_mm\n1,0.2\n");
  EXPECT_THAT(run("pipefit record a.pipefit gauge.csv").err,
              ::testing::AllOf(HasSubstr("trial"), Not(HasSubstr("recorded"))));
}

TEST_F(Revisions, OtherRulesJudgeTheSameStringAndMendWhatTheyMust) {
  for (const char* options :
       {"--limit 0.95", "--mark-error 1", "--goal passing", "--keep 33", "--keep 35", "--reach 3"})
    EXPECT_LE(moved(json(fmt::format("pipefit plan a.pipefit {}", options))), 5) << options;
  EXPECT_EQ(json("pipefit plan a.pipefit --keep 30")["welds"].size(), 29);
  EXPECT_EQ(json("pipefit plan a.pipefit --keep none")["welds"].size(), 39);
  expect_refusal("pipefit plan a.pipefit --keep none --zone none --reach none --ring", 2, {"--method best"});
  EXPECT_GT(moved(json("pipefit plan a.pipefit --reach none --method best")), 20);
}

TEST_F(Revisions, ATallyThatMovesASeamHasItMendedAndNotSorted) {
  issued = json("pipefit plan a.pipefit --seam-apart 30 --seams-on-datum --issue B -o a.pipefit");
  const Json& weld = issued["welds"][20];
  const double sense = weld["loose_end"] == "N" ? 1 : -1;
  folder.write("tally.csv", fmt::format("pipe,seam_deg\n{},{}\n", loose_pipe(21),
                                        std::fmod(360 + sense * weld["mark_deg"].get<double>(), 360)));
  const Json plan = json("pipefit job a.pipefit tally tally.csv");
  EXPECT_THAT(moved(plan), ::testing::AllOf(::testing::Ge(1), ::testing::Le(6)));
  EXPECT_TRUE(plan["broken_rules"].empty());
}

TEST_F(Revisions, AWeldThatTheCrewWasNotGivenIsMadeOnlyThroughTook) {
  succeed("pipefit job a.pipefit set tape-diameter 330");
  folder.write("gauge.csv", "weld,hilo_mm\n1,0.2\n");
  for (const std::string command : {"welded 1", "made 1", "reading 1 0.2", "record gauge.csv"})
    expect_refusal("pipefit job a.pipefit " + command, 2, {"revision 'A'", "--took t1:" + loose_pipe(1)});
  succeed(fmt::format("pipefit job a.pipefit took t1:{}:{}", loose_pipe(1),
                      issued["welds"][0]["loose_end"].get<std::string>()));
  EXPECT_EQ(json("pipefit job a.pipefit made 1")["welds"][0]["mark_deg"], issued["welds"][0]["mark_deg"]);
}

TEST_F(Revisions, ThePaintedMarkOutlivesANewScanButNotACut) {
  const std::string end =
      fmt::format("{}:{}", loose_pipe(2), issued["welds"][1]["loose_end"].get<std::string>());
  // The same end, with its datum 15 samples further round.
  succeed(fmt::format(
      R"(awk -F, -v OFS=, 'NR == 1 {{ print }} $1 ":" $2 == "{}" {{ split($0, r); )"
      R"(for (k = 0; k < 180; ++k) $(k + 3) = r[3 + k - k % 90 + (k + 15) % 90]; print }}' o.csv > new.csv)",
      end));
  succeed("cp a.pipefit cut.pipefit; pipefit job cut.pipefit cut-back " + end + ":50");
  const auto made = [&](const std::string& job) {
    succeed(fmt::format("pipefit job {} remeasure new.csv", job));
    return json(fmt::format("pipefit job {} --took t2:{} made t2", job, end))["welds"][1];
  };
  const Json painted = made("a.pipefit"), renewed = made("cut.pipefit");
  EXPECT_EQ((Json{painted["mark_deg"], painted["made"]}), (Json{issued["welds"][1]["mark_deg"], true}));
  EXPECT_NE(renewed["mark_deg"], painted["mark_deg"]);
  EXPECT_GT(painted["hilo_mm"], renewed["hilo_mm"]);
}

TEST_F(Revisions, AListOfReadingsThatHasGrownIsNotReplaced) {
  folder.write("gauge.csv", "weld,hilo_mm\n1,0.2\n");
  succeed("pipefit job a.pipefit record gauge.csv && echo 2,0.3 >> gauge.csv");
  expect_refusal("pipefit log a.pipefit -o gauge.csv", 2, {"would be lost"});
}

TEST_F(Revisions, ANumberThatNamesTwoWeldsIsRefused) {
  succeed("pipefit plan o.csv --limit 3 --issue A -o b.pipefit");
  const std::string first = json("pipefit job b.pipefit")["welds"][0]["fixed_pipe"];
  succeed("pipefit job b.pipefit reject " + first + " && pipefit job b.pipefit issue B");
  for (const std::string command : {"made 6", "made 2-6", "cut-out 6", "reading 6 0.2"})
    expect_refusal("pipefit job b.pipefit " + command, 2, {"write t"});
  expect_refusal("pipefit job b.pipefit made 1", 2, {"has been removed"});
  EXPECT_EQ(json("pipefit plan b.pipefit --made t6")["welds"][4]["made"], true);
  EXPECT_EQ(json("pipefit plan b.pipefit --made n6")["welds"][5]["made"], true);
  folder.write("gauge.csv", "weld,hilo_mm\n6,0.2\n");
  EXPECT_EQ(json("pipefit job b.pipefit record gauge.csv")["welds"][4]["measured_mm"], 0.2);
}

TEST_F(Revisions, AWeldedEndTakesNoOtherScanAndAReplacedOneComesBack) {
  const auto scan_as = [&](std::size_t weld) {
    const std::string side = issued["welds"][weld - 1]["loose_end"];
    succeed(
        fmt::format("pipefit generate --pipes 2 --points 90 --seed 9 --outside -o other.csv && sed -n "
                    "'1p;2s/^P0001,N/{},{}/p' other.csv >new.csv",
                    loose_pipe(weld), side));
    return loose_pipe(weld) + ':' + side;
  };
  succeed("pipefit job a.pipefit welded 2");
  scan_as(2);
  expect_refusal("pipefit job a.pipefit remeasure new.csv", 2, {"made weld 2", "--cut-out"});
  succeed("pipefit plan a.pipefit new.csv --cut-out 2");
  succeed("pipefit job a.pipefit set limit 5 && pipefit job a.pipefit zones");
  const std::string end = scan_as(25);
  EXPECT_NE(json("pipefit job a.pipefit remeasure new.csv")["welds"][24]["hilo_mm"],
            issued["welds"][24]["hilo_mm"]);
  EXPECT_THAT(run("pipefit job a.pipefit remeasure o.csv").err, HasSubstr("--restore-scan"));
  EXPECT_EQ(json("pipefit job a.pipefit restore-scan " + end)["welds"][24]["hilo_mm"],
            issued["welds"][24]["hilo_mm"]);
  succeed("pipefit job a.pipefit cut-back " + end + ":100");
  expect_refusal("pipefit job a.pipefit restore-scan " + end, 2, {"scan it again"});
}

}  // namespace
}  // namespace pipefit::testing
