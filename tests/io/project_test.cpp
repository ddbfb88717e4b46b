#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

#include "core/plan_misfit.hpp"
#include "core/random.hpp"
#include "io/project_file.hpp"
#include "io/remeasure.hpp"
#include "io/sample_project.hpp"
#include "io/scan_text.hpp"

namespace pipefit::testing {
namespace {

namespace fs = std::filesystem;

std::string saved(const Project& project) {
  const TempDir folder;
  save_project(OutputFile(folder / "job.pipefit"), project);
  return read_file(folder / "job.pipefit");
}

Project opened(const std::string& bytes) {
  const TempDir folder;
  return load_project(folder.write("job.pipefit", bytes));
}

void expect_refused_untouched(const std::string& bytes, std::string_view word) {
  const TempDir folder;
  const fs::path path = folder.write("job.pipefit", bytes);
  expect_words(error_of([&] { load_project(path); }), {"job.pipefit", word});
  EXPECT_TRUE(read_file(path) == bytes);
  EXPECT_EQ(files_in(folder.path()), 1);
}

/// Starts `work` in a process of its own.
pid_t start(const std::function<int()>& work) {
  const pid_t child = fork();
  if (child == 0) _exit(work());
  return child;
}

int status_of(pid_t child) {
  int status = 0;
  waitpid(child, &status, 0);
  return status;
}

Survey fresh_scans(std::initializer_list<const char*> ends, int points = 72) {
  std::string text = wide_header(points);
  int variety = 0;
  for (const char* end : ends) {
    ++variety;
    text += wide_row(end, points, [&](double angle) { return lopsided(angle, 9 * variety); });
  }
  return survey_of(text);
}

TEST(Project, ReopensAsItWasSaved) {
  Project project = sample_project();
  project.scan_options = {Unit::in, Clockwise::south, "tally.csv", "UTF-16", true, 72, {}, true};
  const Project back = opened(saved(project));
  EXPECT_TRUE(back.plan == project.plan);
  EXPECT_TRUE(back.scan_options == project.scan_options);
  EXPECT_TRUE(back.sheet_options == project.sheet_options);
  EXPECT_TRUE(back.survey->inputs == project.survey->inputs);
  EXPECT_EQ(back.lot().names, project.lot().names);
  EXPECT_EQ(back.lot().radii, generate_lot({Model::seamless, 8, 72, 3}).radii);
  project.plan.reset();
  EXPECT_FALSE(opened(saved(project)).plan);
}

/// Every later version must still open this file, and find in it what it found on the first day.
TEST(Project, Version1OpensForGood) {
  const Project project = load_project(PIPEFIT_SOURCE_DIR "/tests/io/version-1.pipefit");
  const Lot& lot = project.lot();
  EXPECT_EQ(lot.names, (std::vector<std::string>{"007", "=1+1", "Rør", "D", "E", "F"}));
  EXPECT_EQ(lot.lengths_m, (std::vector{11.5, 12.25, 12.2, 12.2, 12.2, 12.2}));
  EXPECT_TRUE(project.scan_options ==
              (ScanOptions{Unit::mm, Clockwise::south, "tally.csv", "UTF-8", false, 36, 50, true}));
  EXPECT_TRUE(project.sheet_options == (SheetOptions{Paper::letter, 323.9}));
  EXPECT_NEAR(project.prepared->ends[4].centre_x_mm, 3, 1e-3);
  expect_words(joined(project.prepared->ends[0].repairs), {"1 dropout at 20.0°"});
  expect_words(joined(project.prepared->notes), {"skipped the pipe of bad S"});
  const Plan plan{.options = {Method::best, 0.75F, 4, false, false, false, 2, {}},
                  .welds = {{{1}, {2}, {0.10646057F, 21}, false, false},
                            {{3}, {5}, {0.16996765F, 31}, false, true},
                            {{4}, {6}, {0.94918823F, 7}, true, false}},
                  .spares = {4},
                  .rejected = {5},
                  .stalks = {{0, 2, 23.75}, {2, 2, 24.4}},
                  .welded = 1,
                  .lower_bound_mm = 0.125F,
                  .limiting_ends = {{5}}};
  EXPECT_TRUE(project.plan == plan);
}

TEST(Project, ForeignNewerAndDamagedFilesAreRefusedUntouched) {
  const std::string good = saved(sample_project());
  const auto with_byte = [&](std::size_t at, char byte) { return std::string(good).replace(at, 1, 1, byte); };
  expect_refused_untouched("", "not a pipefit project");
  expect_refused_untouched(wide_lot(12), "not a pipefit project");
  expect_refused_untouched(with_byte(71, 0), "not a pipefit project");  // The application id.
  expect_refused_untouched(with_byte(63, 2), "format version 2");
  expect_refused_untouched(good.substr(0, good.size() / 2), "damaged");
  expect_refused_untouched(with_byte(good.find("a generated lot"), 'A'), "checksum");
}

TEST(Project, NoFlippedBitChangesWhatOpens) {
  const Project project = sample_project();
  const std::string good = saved(project);
  Random random(4);
  int refused = 0;
  for (int round = 0; round < 300; ++round) {
    std::string bytes = good;
    char& byte = bytes[random.below(bytes.size())];
    byte = static_cast<char>(byte ^ 1 << random.below(8));
    const std::string error = error_of([&] {
      const Project back = opened(bytes);
      EXPECT_TRUE(back.plan == project.plan && back.lot().radii == project.lot().radii &&
                  back.lot().names == project.lot().names);
    });
    refused += error == "no error" ? 0 : 1;
  }
  EXPECT_GT(refused, 30);
}

TEST(Project, APlanThatDoesNotFitIsNeitherSavedNorOpened) {
  const Project good = sample_project();
  for (const auto spoil : std::initializer_list<void (*)(Plan&)>{
           [](Plan& plan) { plan.welds[2].fit.hilo += 0.01F; },
           [](Plan& plan) { plan.welds[2].fit.step = 72; }, [](Plan& plan) { plan.welds[4].loose = {16}; },
           [](Plan& plan) { std::swap(plan.welds[1], plan.welds[2]); },
           [](Plan& plan) { plan.options.ring = true; }, [](Plan& plan) { plan.welded = 6; },
           [](Plan& plan) { plan.spares = {6}; }, [](Plan& plan) { plan.rejected.clear(); },
           [](Plan& plan) { plan.stalks.pop_back(); }, [](Plan& plan) { plan.limiting_ends = {{16}}; }}) {
    Project project = good;
    spoil(*project.plan);
    expect_words(error_of([&] { saved(project); }), {"does not fit"});
  }
  Project stale = good;
  stale.survey = new_project(generate_lot({Model::seamless, 8, 72, 4}), "another lot").survey;
  expect_refused_untouched(saved(stale), "its plan does not fit its scans: weld 1 measures");
}

TEST(Project, AKillAtAnyMomentOfASaveLeavesTheOldStateOrTheNew) {
  const TempDir folder;
  const std::array states{sample_project(),
                          new_project(generate_lot({Model::welded, 20, 512, 1}), "a larger lot")};
  const std::array images{saved(states[0]), saved(states[1])};
  const fs::path path = folder.write("job.pipefit", images[0]);
  Random random(5);
  for (int round = 0; round < 40; ++round) {
    const pid_t child = start([&]() -> int {
      for (std::size_t turn = 1;; ++turn) save_project(OutputFile(path), states.at(turn % 2));
    });
    ASSERT_GT(child, 0);
    usleep(random.below(30'000));
    kill(child, SIGKILL);
    ASSERT_TRUE(WIFSIGNALED(status_of(child)));
    const std::string bytes = read_file(path);
    ASSERT_TRUE(bytes == images[0] || bytes == images[1]) << "round " << round;
  }
}

TEST(Project, AFullDiskLeavesTheOldState) {
  const TempDir folder;
  const Project project = sample_project();
  const fs::path path = folder.write("job.pipefit", "the old state");
  for (const rlim_t room : {rlim_t{0}, rlim_t{5000}, saved(project).size() - 1}) {
    const pid_t child = start([&] {
      const rlimit limit{room, room};
      std::signal(SIGXFSZ, SIG_IGN);
      setrlimit(RLIMIT_FSIZE, &limit);
      const std::string error = error_of<MachineError>([&] { save_project(OutputFile(path), project); });
      return error.find("free some space") == std::string::npos ? 1 : 0;
    });
    ASSERT_GT(child, 0);
    EXPECT_EQ(status_of(child), 0);
    EXPECT_EQ(read_file(path), "the old state");
    EXPECT_EQ(files_in(folder.path()), 1);
  }
}

TEST(Remeasuring, NoWeldKeepsAFigureFromAnOldScan) {
  const Project before = sample_project();
  const Remeasured news =
      remeasure(before, fresh_scans({"new,N", "new,S", "P0006,N", "P0001,S", "<b>007,N"}, 144));
  EXPECT_EQ(news.summary, "replaced 3 scans (P0001 S, <b>007 N, P0006 N), added 1 pipe (new)");
  EXPECT_TRUE(news.replaced == (std::vector<End>{{1}, {6}, {10}}));
  const Lot& lot = news.project.lot();
  const Plan& plan = *news.project.plan;
  EXPECT_EQ(lot.points, 72);
  EXPECT_NEAR(lot.profile({1})[0], lopsided(0, 36), 1e-4);
  EXPECT_EQ(plan_misfit(plan, lot), std::nullopt);
  for (const std::size_t fixed_rotation : {0, 4}) {
    EXPECT_EQ(plan.welds[fixed_rotation].fit.step, before.plan->welds[fixed_rotation].fit.step);
    EXPECT_NE(plan.welds[fixed_rotation].fit.hilo, before.plan->welds[fixed_rotation].fit.hilo);
  }
  EXPECT_TRUE(plan.welds[1] == before.plan->welds[1]);
  EXPECT_TRUE(plan.welds[2].fit == best_fit(lot.profile({4}), lot.profile({6})));
  EXPECT_TRUE(plan.welds[2].changed);
  EXPECT_EQ(plan.spares, (std::vector<Pipe>{7, 8}));
  EXPECT_EQ(plan.lower_bound_mm, 0);
  EXPECT_TRUE(opened(saved(news.project)).plan == plan);
}

TEST(Remeasuring, ASkippedPipeJoinsAtTheEndAndNoPipeDropsOut) {
  const Project project =
      new_project(fresh_scans({"half,N", "A,N", "A,S", "B,N", "B,S", "C,N", "C,S"}), {.skip_bad = true});
  const Remeasured news = remeasure(project, fresh_scans({"half,S"}));
  EXPECT_EQ(news.project.lot().names, (std::vector<std::string>{"A", "B", "C", "half"}));
  EXPECT_EQ(news.added, std::vector<Pipe>{3});
  expect_words(error_of([&] { remeasure(project, fresh_scans({"B,S"}, 4)); }), {"B S", "keeps its old ones"});
}

}  // namespace
}  // namespace pipefit::testing
