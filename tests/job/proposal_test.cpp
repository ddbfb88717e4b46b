// What a person asks of a job: proposals, issuing, and the settings of the next job.

#include <gmock/gmock.h>

#include "io/export/writers.hpp"
#include "support/open_job.hpp"

namespace pipefit::testing {
namespace {

class AskedJob : public ::testing::Test, protected OpenJob {
 protected:
  void SetUp() override {
    for (const std::uint64_t seed : {1, 2})
      write_scans(OutputFile(path(fmt::format("lot{}.csv", seed))),
                  generate_lot({.pipes = 14, .points = 40, .seed = seed}));
    run("open " + path("lot1.csv"));
  }

  std::string path(const std::string& name) const { return (files / name).string(); }
  const JobState& now() const { return job.state(); }

  /// As the window runs it.
  void ask(const std::string& line) {
    job.ask_first([&] { start(line); });
    wait();
  }

  void issue() {
    for (const char* line :
         {"set keep 11", "set limit 0.9", "set pipe-length 12", "sort", "issue A", "welded 2"})
      run(line);
  }

  TempDir files;
};

TEST_F(AskedJob, EveryChangeToAHeldPlanWaitsAndIsThenWhatAScriptMakes) {
  issue();
  const std::string pipe = now().lot()->names[plan().string.welds[6].loose.pipe()];
  for (const std::string& line : std::vector<std::string>{"set limit 0.7", "undo", "set stalks 3",
                                                          "set keep 12", "hold " + pipe, "zones 4-5:0.6"}) {
    const Project before = *now().project;
    ask(line);
    ASSERT_TRUE(now().proposal) << line;
    EXPECT_EQ(now().project, before) << line;
    const Plan proposed = *now().proposal->report->project.plan;
    run("discard");
    EXPECT_EQ(now().project, before) << line;
    EXPECT_FALSE(now().is_out_of_date) << line;
    ask(line);
    run("keep");
    EXPECT_EQ(plan(), proposed) << line;
    EXPECT_FALSE(now().proposal) << line;
  }
  ask("set tape-diameter 323.9");
  EXPECT_EQ(now().settings.sheet.tape_diameter_mm, std::nullopt);
}

TEST_F(AskedJob, ASortAndNewScansWaitToo) {
  issue();
  run_all("welded 0\nset keep none\nset method greedy");
  for (const std::string& line : {"remeasure " + path("lot2.csv"), std::string("sort")}) {
    const Project before = *now().project;
    ask(line);
    EXPECT_TRUE(now().proposal && !now().proposal->changes.empty()) << line;
    EXPECT_EQ(now().project, before) << line;
    run("discard");
  }
}

TEST_F(AskedJob, ALimitMendsAHeldPlanAlikeWhetherOrNotASortWaits) {
  std::vector<Plan> plans;
  for (const char* waiting : {"", "set method greedy\n", "set ring on\n"}) {
    run("generate seamless 14 40");
    run_all("set method best\nset ring off\nset keep 11\nset limit 0.9\nsort\nissue A\nwelded 2");
    run_all(waiting + std::string("set limit 0.5"));
    EXPECT_FALSE(report().changes.empty()) << waiting;
    EXPECT_EQ(job.waits_for_a_sort(), *waiting != 0) << waiting;
    plans.push_back(plan());
    EXPECT_EQ(plans.back().string, plans.front().string) << waiting;
    EXPECT_EQ(plans.back().options, plans.front().options) << waiting;
  }
}

TEST_F(AskedJob, ATallyThatIsDeclinedIsForgotten) {
  issue();
  files.write("tally.csv", "pipe,length_m,status\n" +
                               now().lot()->names[plan().string.welds[6].loose.pipe()] + ",12,hold\n");
  ask("tally " + path("tally.csv"));
  ASSERT_TRUE(now().proposal);
  run("discard");
  EXPECT_EQ(now().settings.scan.tally, "");
  files.write("job.toml", "tally = \"tally.csv\"\nclockwise = \"south\"\n");
  run("spec " + path("job.toml"));
  EXPECT_EQ(report().held.size(), 1);
  run("open " + path("lot2.csv"));
  EXPECT_EQ(report().held.size(), 0);
  EXPECT_EQ(now().settings.scan.clockwise, std::nullopt);
}

TEST_F(AskedJob, AStalkThatMadeWeldsKeepTooLongIsNamed) {
  issue();
  run("welded 6");
  ask("set stalk-length 40");
  run("keep");
  EXPECT_THAT(told, ::testing::HasSubstr("stalk 1 is 84.0 m, over"));
}

TEST_F(AskedJob, RecordsAreNotAskedAboutAndOutliveTheAnswer) {
  issue();
  ask("welded 3");
  EXPECT_FALSE(now().proposal);
  job.ask_first([&] { start("set limit 0.7"); });
  ask("reading 1 0.3");
  ASSERT_TRUE(now().proposal);
  run("discard");
  EXPECT_EQ(report().welds[0].measured_mm, 0.3F);
  EXPECT_EQ(plan().options.limit_mm, 0.9F);
}

TEST_F(AskedJob, ARevisionThatCannotBeSavedIsNotIssued) {
  run("save " + path("job.pipefit"));
  OpenJob other;
  for (const std::string& line :
       {"open " + path("job.pipefit"), std::string("welded 1"), "save " + path("job.pipefit")})
    other.run(line);
  EXPECT_ANY_THROW(run(fmt::format("issue-and-save A {} {}", path("job.pipefit"), path("sheet.pdf"))));
  EXPECT_EQ(report().revision(), nullptr);
  EXPECT_FALSE(std::filesystem::exists(path("sheet.pdf")));
  run(fmt::format("issue-and-save A {} {}", path("own.pipefit"), path("sheet.pdf")));
  EXPECT_FALSE(now().unsaved);
  EXPECT_EQ(load_project(path("own.pipefit")).project->ledger.revision()->name, "A");
  EXPECT_TRUE(std::filesystem::exists(path("sheet.pdf")));
}

TEST_F(AskedJob, OtherScansStartCleanButForHowTheyAreToBeRead) {
  for (const char* line : {"set clockwise north", "set job Old", "set keep 9", "set tape-diameter 323.9",
                           "set engine cpu", "reopen"})
    run(line);
  EXPECT_EQ(plan().string.size(), 9);
  EXPECT_EQ(now().project->survey->inputs[0].clockwise, Clockwise::north);
  run("set units mm");
  run("open " + path("lot2.csv"));
  for (const Setting& setting : all_settings())
    EXPECT_EQ(setting.differs(now().settings, {}), setting.name == "units" || setting.name == "engine")
        << setting.name;
  EXPECT_EQ(plan().string.size(), 14);
  EXPECT_NE(now().project->survey->inputs[0].clockwise, Clockwise::north);
}

TEST_F(AskedJob, AScriptsRulesStayForEachOfItsLotsButAPersonStartsClean) {
  run_all("set limit 0.4\nset no-flip on\nset zone 1-3:0.3\nset keep 9\nset pin P0002@1\nset job Old\nsort");
  PlanOptions rules = plan().options;
  rules.keep.reset();
  rules.pins.clear();
  for (const std::string& line :
       {"open " + path("lot2.csv"), std::string("generate seamless 12 40"), "open " + path("lot1.csv")}) {
    run(line);
    EXPECT_EQ(plan().options, rules) << line;
    EXPECT_EQ(now().settings.sheet.job, "") << line;
  }
  ask("open " + path("lot2.csv"));
  EXPECT_EQ(plan().options, PlanOptions{});
}

TEST_F(AskedJob, AProjectsRulesDoNotReachAScriptsNextLot) {
  OpenJob other;
  for (const std::string& line :
       {"open " + path("lot1.csv"), std::string("set limit 0.9"), "save " + path("loose.pipefit")})
    other.run(line);
  run("set limit 0.4");
  run("open " + path("loose.pipefit"));
  EXPECT_EQ(plan().options.limit_mm, 0.9F);
  run("open " + path("lot2.csv"));
  EXPECT_EQ(plan().options.limit_mm, 0.4F);
}

TEST_F(AskedJob, ScansThatDoNotOpenLeaveHowTheJobsOwnAreRead) {
  run_all("set clockwise north\nreopen");
  const std::vector<float> radii = now().lot()->radii;
  EXPECT_ANY_THROW(run("open " + path("absent.csv")));
  run("open " + path("lot1.csv"));
  EXPECT_EQ(now().project->survey->inputs[0].clockwise, Clockwise::north);
  EXPECT_EQ(now().lot()->radii, radii);

  run_all("set filter-upr 4\nreopen");
  EXPECT_ANY_THROW(run("open " + path("absent.csv")));
  run("set filter-upr none");
  run("open " + path("lot1.csv"));
  EXPECT_EQ(now().lot()->radii, radii) << "what is set since outranks how they were read";

  files.write("odd.csv", "what,ever\n1,2\n");
  EXPECT_ANY_THROW(run("open " + path("odd.csv")));
  ASSERT_TRUE(now().preview);
  run("set clockwise both");
  run("open " + path("lot1.csv"));
  EXPECT_EQ(now().lot()->radii, radii) << "what was picked for another file does not";
}

TEST_F(AskedJob, ASpecificationsTitleStandsOrFallsWithItsRules) {
  issue();
  files.write("job.toml", "job = \"Tighter\"\nlimit = 0.7\n");
  for (const bool is_kept : {false, true}) {
    ask("spec " + path("job.toml"));
    run(is_kept ? "keep" : "discard");
    EXPECT_EQ(now().project->sheet_options.job, is_kept ? "Tighter" : "");
    EXPECT_EQ(plan().options.limit_mm, is_kept ? 0.7F : 0.9F);
  }
}

TEST_F(AskedJob, AFolderGivesItsWholeName) {
  std::filesystem::create_directory(files / "Riser 7.2");
  std::filesystem::copy(files / "lot2.csv", files / "Riser 7.2");
  EXPECT_EQ(now().name(), "lot1");
  run(fmt::format("open \"{}\"", path("Riser 7.2")));
  EXPECT_EQ(now().name(), "Riser 7.2");
}

TEST_F(AskedJob, WhatIsSetOverAGeneratedLotReachesScansOnlyInAScript) {
  for (const bool is_asked : {false, true}) {
    run("generate seamless 12 40");
    run("set keep 9");
    is_asked ? ask("open " + path("lot1.csv")) : run("open " + path("lot1.csv"));
    EXPECT_EQ(plan().string.size(), is_asked ? 14 : 9);
  }
}

}  // namespace
}  // namespace pipefit::testing
