#include "core/generate.hpp"
#include "core/random.hpp"
#include "ui/viewer_test.hpp"

namespace pipefit::testing {
namespace {

using Viewer = ViewerTest;

TEST_F(Viewer, ShowsThePlanThatTheCommandLineGives) {
  launch();
  succeed("pipefit generate -o lot.csv");
  EXPECT_EQ(state()["plan"]["welds"], json("pipefit plan lot.csv --as-measured")["welds"]);
  EXPECT_EQ(state()["heatmap_rows"], 799);
  state("save-heatmap map.png");
  EXPECT_EQ(Image(folder / "map.png").width, 1000);
}

TEST_F(Viewer, DrawsNothingWhileIdle) {
  launch_small();
  // One late frame may smooth the picture.
  const int before = state()["frames"];
  std::this_thread::sleep_for(std::chrono::milliseconds(800));
  EXPECT_LE(state()["frames"], before + 2);
}

TEST_F(Viewer, FailuresBeforeTheWindowIsOfUseSetTheExitCode) {
  folder.write("bad.txt", "select 1\r\nselect 9999\r\n");
  folder.write("empty.csv", "");
  expect_refusal("pipefit --script bad.txt", 2, {"bad.txt, line 2", "from n1 to n399"});
  expect_refusal("pipefit empty.csv --screenshot a.png", 2, {"empty.csv"});
  expect_refusal("pipefit --screenshot absent/a.png", 3, {"absent/a.png"});
  expect_refusal("mkdir none; OCL_ICD_VENDORS=$PWD/none pipefit --screenshot a.png", 3, {"pocl-opencl-icd"});
  EXPECT_FALSE(std::filesystem::exists(folder / "a.png"));
}

TEST_F(Viewer, RecoversUnsavedWorkAfterACrash) {
  launch_small();
  const Json edited = state("select 3\nturn 7\nwelded 2")["plan"];
  viewer.reset();
  launch();
  EXPECT_TRUE(state()["recoverable"]);
  const Json recovered = state("recover");
  EXPECT_EQ(recovered["plan"], edited);
  EXPECT_TRUE(recovered["unsaved"]);
  state("save job.pipefit");
  viewer.reset();
  launch();
  EXPECT_FALSE(state()["recoverable"]);
}

TEST_F(Viewer, KeepsTheJobWhenTheDeviceFails) {
  succeed("pipefit generate --pipes 8 --points 37 -o small.csv");
  for (const auto& [fault, cause] :
       {std::pair{"memory", "out of memory"}, {"build", "did not build"}, {"lost", "was lost"}}) {
    launch("small.csv --engine cpu", with_fault(fault));
    const Json plan = state("generate seamless 500 37")["plan"];
    const Json failed = state("set engine opencl\ntry compute");
    EXPECT_THAT(failed["message"].get<std::string>(), HasSubstr(cause));
    EXPECT_EQ(failed["plan"], plan);
    EXPECT_GT(failed["failures"], 0);
    const Json again = state("set engine auto\ngenerate seamless 500 37\nsave job.pipefit");
    EXPECT_EQ(again["matrix"]["engine"], "cpu");
    EXPECT_EQ(again["plan"], plan);
  }
}

TEST_F(Viewer, TheManualListsEveryCommand) {
  const std::string manual = read_file(source_path("docs/scripts.md"));
  std::istringstream commands(succeed("printf 'commands\\nquit\\n' | pipefit --script -"));
  int count = 0;
  for (std::string usage, help; std::getline(commands, usage, '\t') && std::getline(commands, help);
       ++count) {
    if (usage.ends_with(' ')) usage.pop_back();
    for (std::size_t bar = usage.find('|'); bar != std::string::npos; bar = usage.find('|', bar + 2))
      usage.insert(bar, "\\");
    EXPECT_THAT(manual, HasSubstr(fmt::format("\n| `{}` | {} |\n", usage, help))) << usage;
  }
  EXPECT_GT(count, 50);
}

std::string storm_line(Random& random) {
  const auto one_of = [&](std::initializer_list<const char*> words) {
    return *(words.begin() + random.below(words.size()));
  };
  const auto up_to = [&](std::uint32_t most) { return 1 + random.below(most); };
  const std::vector<std::string> lines{
      fmt::format("generate {} {} 37 {}", model_names.at(random.below(4)), one_of({"2", "3", "40", "150"}),
                  up_to(3)),
      one_of(
          {"open lot.csv", "open absent.csv", "open job.pipefit", "remeasure lot.csv", "save job.pipefit"}),
      one_of({"compute", "sort", "cancel", "race", "wait"}),
      one_of({"undo", "redo", "best-fit", "next", "previous", "select worst", "assemble", "play 0.3"}),
      fmt::format("resize {}", one_of({"1 1", "40 300", "300 30", "480 320", "480 320"})),
      fmt::format("set {}", one_of({"engine cpu", "engine opencl", "engine reference", "limit 0.3",
                                    "limit 0.9", "keep 20", "keep none", "stalks 2", "method greedy",
                                    "method best", "method best", "ring on", "ring off", "ring off"})),
      fmt::format("{} {}",
                  one_of({"select", "select-also", "welded", "turn", "scrub", "exaggerate", "shorten",
                          "heatmap-view", "zoom"}),
                  up_to(40)),
      fmt::format("{} P{:04}", one_of({"reject", "select-pipe", "pair P0002 S", "pair P0001 N"}), up_to(30)) +
          one_of({"", " N"}),
      one_of({"choices", "take 1", "mend", "made 2", "issue A", "reading 1 0.3 90", "hold P0002",
              "cut-back P0003:N:9", "tab readings", "tab history", "dialog changes", "dialog cut-back",
              "dialog withdraw", "dialog wall", "dialog rules", "revert-rules", "withdraw n1 misread"}),
      one_of({"layout live", "live ovality 2.5", "live engine gpu", "live engine scalar", "live pipes 2",
              "live filter 4", "live mark-error 9", "live-play", "live-lot 20", "live reset",
              "sweep scatter"}),
      one_of({"layout string",
              "layout weld",
              "layout matrix",
              "layout race",
              "preview-order unrotated",
              "preview-order best",
              "ride",
              "turntable",
              "trial",
              "find P0003",
              "next-failing",
              "assemble-at 1.5",
              "maximise weld",
              "maximise none",
              "chrome",
              "tour",
              "tour next",
              "tour off",
              "replay",
              "show-race 9 16",
              "lift-undo",
              "dialog find",
              "chart-view 0.3 0.5",
              "save-view storm.png 40 30"}),
      one_of({"fold", "joint", "frame", "frame-all", "orthographic", "orbit 50 30", "pan 1 1",
              "heatmap-order plan", "heatmap-order input", "ui-scale 0.5", "ui-scale none"}),
      fmt::format("{} {}", one_of({"tab", "pane", "dialog"}),
                  one_of({"table", "race", "scans", "welds", "job", "matrix", "weld", "help", "open", "none",
                          "none"})),
      one_of({"mode", "mode fit-up", "raise 2", "pull 5 3 1", "release", "show-mode 2", "remove-support 1",
              "add-support clamp 3", "lift-set run 1:2", "rest"})};
  return "try " + lines[random.below(lines.size())];
}

long resident_kib(pid_t process) {
  const std::string status = read_file(fmt::format("/proc/{}/status", process));
  return std::stol(status.substr(status.find("VmRSS:") + 6));
}

TEST_F(Viewer, AStormOfCommandsLeavesNoCrashNoStaleResultAndNoGrowth) {
  succeed("pipefit generate --pipes 30 --points 37 -o lot.csv");
  launch("lot.csv");
  const std::string calm =
      "try tour off\ntry cancel\ntry wait\nasync off\nlayout weld\nturntable off\ndialog none\ndismiss\nmode "
      "fit-up\nresize 480 320\nset engine "
      "cpu\nset keep none\nset stalks none\n"
      "set method best\nset ring off\nset limit 0.5\ngenerate seamless 40 37 1";
  const Json clean = state(calm);
  Random random(11);
  std::vector<long> resident;
  for (int round = 0; round < 5; ++round) {
    std::string lines = "async on\n";
    for (int line = 0; line < 600; ++line) lines += storm_line(random) + '\n';
    const Json after = state(lines + calm);
    EXPECT_EQ(after["plan"]["welds"], clean["plan"]["welds"]);
    EXPECT_EQ(after["weld"], clean["weld"]);
    EXPECT_EQ(after["heatmap_rows"], 79);
    // `try` swallows everything, so the counts tell a refusal from a fault, and a storm from a row of
    // refusals.
    EXPECT_EQ(after["failures"], 0);
    EXPECT_THAT(after["refusals"].get<int>() / (round + 1),
                ::testing::AllOf(::testing::Gt(30), ::testing::Lt(300)));
    resident.push_back(resident_kib(viewer->id()));
  }
  // The first rounds load the kernels and shaders. A leak shows over any two rounds; what the allocator
  // happens to keep at one moment does not.
  EXPECT_LT(std::min(resident[3] - resident[1], resident[4] - resident[2]), 40 << 10);
}

}  // namespace
}  // namespace pipefit::testing
