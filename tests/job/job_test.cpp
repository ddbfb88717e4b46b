#include "job/job.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <thread>

#include "core/plan_misfit.hpp"
#include "core/random.hpp"
#include "io/project_file.hpp"
#include "io/writers.hpp"
#include "job/job_commands.hpp"
#include "job/lift_job.hpp"
#include "match/kept_matrix.hpp"
#include "opencl/device_list.hpp"
#include "support/temp_dir.hpp"

namespace pipefit {
namespace {

using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

/// GLib reads the variable once, so all tests share one folder.
void keep_state_in_a_scratch_folder() {
  static const testing::TempDir folder;
  setenv("XDG_STATE_HOME", folder.path().c_str(), 1);
}

class OpenJob {
 public:
  explicit OpenJob(opencl::Device* device = nullptr)
      : job((keep_state_in_a_scratch_folder(), device), {}, {[] {}, [](const std::string&) {}}) {
    add_job_commands(table_, job);
    add_lift_commands(table_, lift);
  }

  void start(const std::string& line) { table_.run(split_words(line)); }
  void wait() {
    while (job.poll() || lift.poll() || job.busy() || lift.busy())
      std::this_thread::sleep_for(std::chrono::microseconds(200));
  }
  void run(const std::string& line) {
    start(line);
    wait();
  }
  const Plan& plan() const { return job.state().need_plan(); }

  Job job;
  LiftJob lift{job.state(), [] {}};

 private:
  CommandTable table_;
};

TEST(Commands, WordsMayBeQuotedAndCommented) {
  EXPECT_EQ(split_words(R"(  reject "Rør \"7\", B" # why)"), (Words{"reject", "Rør \"7\", B"}));
  EXPECT_EQ(split_words("reject A#1"), (Words{"reject", "A#1"}));
  EXPECT_EQ(split_words("# nothing"), Words{});
  EXPECT_THROW(split_words("open \"scans"), InputError);
}

TEST(Commands, MistakesAreNamed) {
  OpenJob open;
  for (const auto& [line, phrase] : {std::pair{"srot", "unknown command 'srot'"},
                                     {"welded", "usage: welded N"},
                                     {"sort now", "usage: sort"},
                                     {"set limit 0,4", "decimal point"},
                                     {"set limit nan", "limit needs"},
                                     {"set limits 1", "choose from"},
                                     {"generate seamless -3", "whole number"},
                                     {"generate seamless 20001", "20000"},
                                     {"sort", "no pipes yet"}})
    EXPECT_THAT(([&, text = line] { open.start(text); }), ThrowsMessage<InputError>(HasSubstr(phrase)));
}

TEST(Job, AScrubIsOneStepToUndo) {
  OpenJob open;
  open.run("generate seamless 12 40");
  const Plan sorted = open.plan();
  for (Step step = 1; step < 6; ++step)
    open.job.turn(std::array{Turn{2, static_cast<Step>((sorted.welds[2].fit.step + step) % 40)}}, true);
  open.job.end_scrub();
  const Plan scrubbed = open.plan();
  EXPECT_TRUE(scrubbed.welds[2].by_hand);
  EXPECT_TRUE(open.job.state().unsaved);
  open.run("undo");
  EXPECT_EQ(open.plan(), sorted);
  EXPECT_FALSE(open.job.history().can_undo());
  open.run("redo");
  EXPECT_EQ(open.plan(), scrubbed);
}

TEST(Job, MadeWeldsSurviveRejectsAndSortsAndCannotBeTurned) {
  OpenJob open;
  open.start("set keep 25");
  open.run("generate seamless 30 40");
  const Plan sorted = open.plan();
  const Pipe reject = sorted.welds[15].loose.pipe();
  open.start("welded 5");
  open.job.reject(reject);
  open.run("sort");
  EXPECT_EQ(open.plan().rejected, std::vector{reject});
  EXPECT_TRUE(std::equal(sorted.welds.begin(), sorted.welds.begin() + 5, open.plan().welds.begin()));
  EXPECT_THROW(open.job.turn(std::array{Turn{4, 0}}, false), InputError);
}

TEST(Job, AFailedOpenLosesNothing) {
  OpenJob open;
  open.run("generate seamless 12 40");
  const Plan sorted = open.plan();
  EXPECT_THROW(open.run("open no-such-file.csv"), InputError);
  EXPECT_EQ(open.plan(), sorted);
  EXPECT_FALSE(open.job.busy());
}

TEST(Job, AProjectReopensWithItsPlanAndSettings) {
  const testing::TempDir folder;
  OpenJob first;
  first.run("generate welded 12 40");
  first.run("set limit 0.7");
  first.job.turn(std::array{Turn{1, static_cast<Step>((first.plan().welds[1].fit.step + 9) % 40)}}, false);
  first.run("save " + (folder / "a.pipefit").string());
  EXPECT_FALSE(first.job.state().unsaved);
  OpenJob second;
  second.run("open " + (folder / "a.pipefit").string());
  EXPECT_EQ(second.plan(), first.plan());
  EXPECT_EQ(second.job.state().settings.plan.limit_mm, 0.7F);
}

TEST(Job, GivenSettingsAreLaidOverAProjectsOwn) {
  const testing::TempDir folder;
  Project project = generate_project({.pipes = 12, .points = 40});
  project.sheet_options = {Paper::letter, 330};
  save_project(OutputFile(folder / "a.pipefit"), project);
  OpenJob first;
  first.run("open " + (folder / "a.pipefit").string());
  EXPECT_EQ(first.job.state().project->sheet_options, project.sheet_options) << "though it had no plan";
  first.run("save " + (folder / "a.pipefit").string());

  OpenJob second;
  second.job.open({folder / "a.pipefit"}, {{&find_setting("limit"), "0.9"}, {&find_setting("paper"), "a4"}});
  second.wait();
  EXPECT_EQ(second.plan().welds, first.plan().welds);
  EXPECT_EQ(second.plan().options.limit_mm, 0.9F);
  EXPECT_EQ(second.job.state().project->sheet_options, (SheetOptions{Paper::a4, 330}));
}

TEST(Job, APlanIsNotSavedOverTheScansThatItCameFrom) {
  const testing::TempDir folder;
  write_scans(OutputFile(folder / "lot.csv"), generate_lot({.pipes = 6, .points = 40}));
  write_scans(OutputFile(folder / "again.csv"), generate_lot({.pipes = 2, .points = 40}));
  OpenJob open;
  open.run("open " + (folder / "lot.csv").string());
  open.run("remeasure " + (folder / "again.csv").string());
  for (const char* name : {"lot.csv", "again.csv"})
    EXPECT_THAT([&] { open.job.save(folder / name); }, ThrowsMessage<InputError>(HasSubstr("is an input")));
}

TEST(Job, ALiftFollowsThePlanAndKeepsItsSetUpWhenAChangeWouldNotStand) {
  OpenJob open;
  open.run("generate seamless 40 40");
  open.run("raise 1");
  const lift::Setup raised = open.lift.analysis()->setup;
  EXPECT_EQ(raised.pipe_lengths_m.size(), 10);
  EXPECT_THROW(open.run("add-support hook 5000:1"), InputError);
  EXPECT_EQ(open.lift.standing()->planned.setup, raised);
  open.run("generate seamless 3 40");
  EXPECT_FALSE(open.lift.standing());
}

TEST(Job, NoResultOfAnOldLotReachesANewOne) {
  OpenJob open;
  Random random(7);
  for (int round = 0; round < 600; ++round) {
    const std::array<std::string, 8> lines{
        fmt::format("generate seamless {} 16 {}", 2 + random.below(80), round),
        "compute",
        "sort",
        "cancel",
        "undo",
        "welded 1",
        fmt::format("set limit 0.{}", 2 + random.below(7)),
        "raise 1"};
    try {
      open.start(lines.at(random.below(lines.size())));
      std::this_thread::sleep_for(std::chrono::microseconds(random.below(1500)));
      open.job.poll();
      open.lift.poll();
    } catch (const InputError&) {  // Such as "there is nothing to undo".
      continue;
    }
    const JobState& state = open.job.state();
    ASSERT_EQ(state.plan() != nullptr ? plan_misfit(*state.plan(), *state.lot()) : std::nullopt,
              std::nullopt);
    if (!state.findings.partners) continue;
    const End last{state.lot()->ends() - 1};
    const Partner nearest = state.findings.partners->of(last).front();
    ASSERT_EQ(nearest.hilo, best_fit(state.lot()->profile(last), state.lot()->profile(nearest.end)).hilo);
  }
}

TEST(JobOnDevice, TheRaceChecksEveryEngineAndLeavesAWholeHeatmap) {
  opencl::Device device(opencl::choose_device());
  OpenJob open(&device);
  open.start("generate seamless 20 37");
  open.wait();
  open.run("race");
  const Findings& findings = open.job.state().findings;
  ASSERT_EQ(findings.race.laps.size(), 5);
  for (const Lap& lap : findings.race.laps) EXPECT_EQ(lap.check, Check::equal) << lap.engine;
  EXPECT_EQ(findings.matrix->finished_rows(), 39);
}

}  // namespace
}  // namespace pipefit
