#include "job/job.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <thread>

#include "core/random.hpp"
#include "io/export/writers.hpp"
#include "match/kept_matrix.hpp"
#include "opencl/device_list.hpp"
#include "project/fault.hpp"
#include "support/open_job.hpp"
#include "support/sample_project.hpp"
#include "workflow/changes.hpp"

namespace pipefit {
namespace {

using ::testing::HasSubstr;
using testing::OpenJob;
using ::testing::ThrowsMessage;

TEST(Commands, WordsMayBeQuotedAndCommented) {
  EXPECT_EQ(split_words(R"(  reject "Rør \"7\", B" # why)"), (Words{"reject", "Rør \"7\", B"}));
  EXPECT_EQ(split_words("reject A#1"), (Words{"reject", "A#1"}));
  EXPECT_EQ(split_words(R"(save "C:\My jobs\a\\b.pdf" D:\c.pdf "")"),
            (Words{"save", R"(C:\My jobs\a\b.pdf)", R"(D:\c.pdf)", ""}));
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
                                     {"set limits 1", "the nearest is 'limit'"},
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
    open.job.turn(turn_welds({{2, static_cast<Step>((sorted.string.welds[2].step + step) % 40)}}), true);
  open.job.end_scrub();
  const Plan scrubbed = open.plan();
  EXPECT_TRUE(scrubbed.string.welds[2].by_hand);
  EXPECT_TRUE(open.job.state().unsaved);
  open.run("undo");
  EXPECT_EQ(open.plan(), sorted);
  EXPECT_EQ(open.job.history().neighbour(History::Way::back), nullptr);
  open.run("redo");
  EXPECT_EQ(open.plan(), scrubbed);
}

TEST(Job, MadeWeldsSurviveRejectsAndSortsAndCannotBeTurned) {
  OpenJob open;
  open.start("set keep 25");
  open.run("generate seamless 30 40");
  const Plan sorted = open.plan();
  const Pipe reject = sorted.string.welds[15].loose.pipe();
  open.start("welded 5");
  open.job.act({"reject", open.job.state().lot()->names[reject]});
  open.run("sort");
  EXPECT_EQ(open.report().rejected, std::vector{reject});
  for (std::size_t at = 0; at < 5; ++at) EXPECT_EQ(open.plan().string.welds[at], sorted.string.welds[at]);
  EXPECT_THROW(open.job.turn(turn_welds({{4, 0}}), false), InputError);
}

TEST(Job, ARecordOnItsWayOutlivesUndoAndCancel) {
  for (const char* command : {"undo", "cancel"}) {
    OpenJob open;
    open.run_all("generate seamless 12 40\nset limit 0.9");
    for (const char* line : {"sort", "reading 1 0.3", command}) open.start(line);
    open.wait();
    EXPECT_EQ(open.job.state().project->ledger.readings->size(), 1) << command;
  }
}

TEST(Job, ASaveComesAfterTheChangesBeforeItAndBeforeTheNextLot) {
  const testing::TempDir folder;
  const std::string first = (folder / "a.pipefit").string(), second = (folder / "b.pipefit").string();
  OpenJob open;
  open.run("generate seamless 12 40");
  for (const std::string& line :
       Words{"reject P0005", "save " + first, "reject P0006", "generate seamless 5 40", "save " + second})
    open.start(line);
  open.wait();
  EXPECT_EQ(load_project(first).project->ledger.pipes(SetAside::rejected), std::vector<Pipe>{4});
  EXPECT_EQ(load_project(second).project->plan->string.welds.size(), 4);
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
  first.job.turn(turn_welds({{1, static_cast<Step>((first.plan().string.welds[1].step + 9) % 40)}}), false);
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
  testing::save_project(OutputFile(folder / "a.pipefit"), project);
  OpenJob first;
  first.run("open " + (folder / "a.pipefit").string());
  EXPECT_EQ(first.job.state().project->sheet_options, project.sheet_options) << "though it had no plan";
  first.run("save " + (folder / "a.pipefit").string());

  OpenJob second;
  second.job.open({folder / "a.pipefit"}, {{&find_setting("limit"), "0.9"}, {&find_setting("paper"), "a4"}});
  second.wait();
  EXPECT_EQ(second.plan().string.welds, first.plan().string.welds);
  EXPECT_EQ(second.plan().options.limit_mm, 0.9F);
  EXPECT_EQ(second.job.state().project->sheet_options, (SheetOptions{Paper::a4, 330}));
}

TEST(Job, OptionsThatWaitForASortOutliveOtherChanges) {
  OpenJob open;
  open.run_all("generate seamless 20 40\nset keep 10\nset stalks 2\nset limit 0.7\nundo");
  EXPECT_EQ(open.plan().string.welds.size(), 19);
  open.run("sort");
  EXPECT_EQ(open.plan().string.welds.size(), 9);
  open.run("undo");
  EXPECT_EQ(open.job.state().settings.plan.keep, std::nullopt);
}

TEST(Job, UnsavedMeansDifferentFromTheFile) {
  const testing::TempDir folder;
  OpenJob open;
  open.run_all("generate seamless 12 40\nsave " + (folder / "a.pipefit").string());
  for (const auto& [lines, unsaved] : {std::pair{"set tape-diameter 320", true},
                                       {"set tape-diameter none", false},
                                       {"set method greedy", false},
                                       {"sort", true},
                                       {"undo", false},
                                       {"redo", true},
                                       {"undo\nwelded 2\nundo", false}}) {
    open.run_all(lines);
    EXPECT_EQ(open.job.state().unsaved, unsaved) << lines;
  }
}

TEST(Job, SavesInARowDoNotTakeEachOtherForAnotherWriter) {
  const testing::TempDir folder;
  OpenJob open;
  open.run("generate seamless 12 40");
  for (const char* limit : {"0.6", "0.7", "0.8"}) {
    open.start(std::string("set limit ") + limit);
    open.job.save(folder / "a.pipefit");
  }
  open.wait();
  EXPECT_FALSE(open.job.state().unsaved);
  EXPECT_EQ(load_project(folder / "a.pipefit").project->plan, open.plan());
  EXPECT_EQ(testing::files_in(folder.path()), 1);
}

TEST(Job, AChangeOnItsWayOutlivesNewScansAndNeedsNoMatrix) {
  const testing::TempDir folder;
  write_scans(OutputFile(folder / "again.csv"), generate_lot({.pipes = 2, .points = 40, .seed = 9}));
  OpenJob open;
  open.run_all("set method delivery\ngenerate seamless 12 40");
  open.start("made 7-9");
  open.run("remeasure " + (folder / "again.csv").string());
  EXPECT_EQ(open.report().verdict.made, 3);

  write_scans(OutputFile(folder / "again.csv"), generate_lot({.pipes = 2, .points = 40, .seed = 10}));
  open.start("remeasure " + (folder / "again.csv").string());
  while (open.job.state().lot_revision < 3) open.job.poll();
  open.run("cancel");
  ASSERT_FALSE(open.job.state().results.partners);
  open.run("made n10");
  EXPECT_EQ(open.report().verdict.made, 4);
  EXPECT_FALSE(open.job.state().results.last_lap);
}

TEST(Job, NewScansThatAreStillBeingReadOutliveTheNext) {
  const testing::TempDir folder;
  OpenJob open;
  open.run("generate seamless 12 40");
  for (const std::uint32_t pipes : {14, 2}) {
    const std::string path = (folder / fmt::format("{}.csv", pipes)).string();
    write_scans(OutputFile(path), generate_lot({.pipes = pipes, .points = 40, .seed = pipes}));
    open.start("remeasure " + path);
  }
  open.wait();
  EXPECT_EQ(open.job.state().lot()->pipes(), 14);
  EXPECT_EQ(open.job.state().project->survey->inputs.size(), 3);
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
  EXPECT_EQ(open.lift.at_rest()->planned.setup, raised);
  open.run("generate seamless 3 40");
  EXPECT_FALSE(open.lift.at_rest());
}

TEST(Job, NoResultOfAnOldLotReachesANewOne) {
  OpenJob open;
  Random random(7);
  int plans = 0, lists = 0;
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
      if (round % 10 == 0) open.wait();  // However slow the machine, some work gets done.
      open.job.poll();
      open.lift.poll();
    } catch (const InputError&) {  // Such as "there is nothing to undo".
      continue;
    }
    const JobState& state = open.job.state();
    ASSERT_EQ(state.project ? find_fault(*state.project) : std::nullopt, std::nullopt);
    ASSERT_TRUE(state.plan() == nullptr || state.report->project.plan == state.project->plan);
    plans += state.plan() != nullptr ? 1 : 0;
    if (!state.results.partners) continue;
    ++lists;
    const End last{state.lot()->ends() - 1};
    const Partner nearest = state.results.partners->lists.of(last).front();
    ASSERT_EQ(nearest.hilo, state.project->rule().best(last, nearest.end).hilo);
  }
  EXPECT_GT(plans, 100);
  EXPECT_GT(lists, 100);
}

TEST(JobOnDevice, AutoTakesADeviceThatIsNamedAndOtherwiseOnlyAGpu) {
  opencl::Device device(opencl::choose_device());
  for (const std::optional<std::size_t> index : {std::optional<std::size_t>(), {0}}) {
    OpenJob open(&device, {.device = index});
    open.run("generate seamless 4 37");
    EXPECT_EQ(open.job.state().results.last_lap->engine, index || device.is_gpu() ? "opencl" : "cpu");
  }
}

/// As the heatmap does. The cpu engine builds no kernel, which lets the thread sanitizer watch this.
TEST(JobWithHeatmap, FinishedRowsCanBeReadWhileOthersAreAdded) {
  opencl::Device device(opencl::choose_device());
  const cl::CommandQueue queue = device.make_queue();
  OpenJob open(&device);
  open.start("set method delivery");
  open.start("generate seamless 300 24");
  std::set<std::uint32_t> seen;
  while (open.job.poll() || open.job.busy()) {
    const auto matrix = open.job.state().results.matrix;
    const std::uint32_t rows = matrix ? matrix->finished_rows() : 0;
    if (rows == 0 || !seen.insert(rows).second) continue;
    EXPECT_EQ(opencl::read<float>(queue, matrix->hilo(), 1, row_start(rows, 600) - 1).front(),
              open.job.state().project->rule().best({rows - 1}, {599}).hilo);
  }
  EXPECT_TRUE(seen.contains(599));
}

TEST(JobWithHeatmap, APlanComesBeforeTheHeatmapAndChangesDoNotStartThatAgain) {
  opencl::Device device(opencl::choose_device());
  OpenJob open(&device);
  open.start("set method delivery");
  open.start("generate seamless 1500 24");
  const JobState& state = open.job.state();
  while (state.plan() == nullptr) open.job.poll();
  EXPECT_FALSE(state.results.last_lap);
  while (!state.results.matrix) open.job.poll();
  const auto begun = state.results.matrix;
  open.run("welded 3");
  EXPECT_EQ(open.report().verdict.welded, 3);
  EXPECT_EQ(state.results.matrix, begun);
  EXPECT_EQ(begun->finished_rows(), 2999);

  // Under another rule both are found again.
  open.run_all("set method best\nset scan-error 0.125");  // With a method named, the rule waits for the sort.
  open.run("sort");
  EXPECT_EQ(
      opencl::read<float>(device.make_queue(), state.results.matrix->hilo(), 1, pair_count(3000) - 1).front(),
      state.project->rule().best({2998}, {2999}).hilo);
  EXPECT_EQ(state.results.partners->rule.scan_error_mm, 0.125F);
}

TEST(JobOnDevice, TheRaceChecksEveryEngineAndLeavesAWholeHeatmap) {
  opencl::Device device(opencl::choose_device());
  OpenJob open(&device);
  open.start("generate seamless 20 37");
  open.wait();
  open.run("race");
  const LotResults& results = open.job.state().results;
  ASSERT_EQ(results.race.laps.size(), 5);
  for (const Lap& lap : results.race.laps) EXPECT_EQ(lap.check, Check::equal) << lap.engine;
  EXPECT_EQ(results.matrix->finished_rows(), 39);
}

}  // namespace
}  // namespace pipefit
