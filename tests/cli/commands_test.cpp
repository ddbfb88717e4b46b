#include <fmt/format.h>

#include <algorithm>

#include "core/generate.hpp"
#include "support/assembly.hpp"
#include "support/program_test.hpp"

namespace pipefit::testing {
namespace {

class Commands : public ProgramTest {
 protected:
  void SetUp() override { succeed("pipefit generate --pipes 30 --points 37 --seed 5 -o lot.csv"); }
};

TEST_F(Commands, APlanHoldsWhenItIsAssembledInThreeDimensions) {
  const Lot lot = generate_lot({Model::seamless, 30, 37, 5});
  const Json plan = json("pipefit plan lot.csv --as-measured");
  const auto end_of = [&](const Json& weld, const std::string& role) {
    return End::of(lot.find(weld[role + "_pipe"].get<std::string>()).value(),
                   weld[role + "_end"] == "N" ? Side::north : Side::south);
  };
  ASSERT_EQ(plan["welds"].size(), 29);
  End free_end = end_of(plan["welds"][0], "fixed");
  for (const Json& weld : plan["welds"]) {
    EXPECT_EQ(end_of(weld, "fixed"), free_end);
    EXPECT_EQ(weld["hilo_mm"].get<float>(),
              assembled_hilo(lot.profile(free_end), lot.profile(end_of(weld, "loose")), weld["mark_deg"]));
    free_end = end_of(weld, "loose").other();
  }
  EXPECT_TRUE(plan["proved_optimal"]);
  EXPECT_LT(plan["worst_mm"], plan["comparison"]["greedy"]["worst_mm"]);
}

TEST_F(Commands, EveryEngineAndThreadCountGivesTheSameFiles) {
  const auto outputs = [&](const std::string& options) {
    return succeed("pipefit match lot.csv -o m.csv " + options +
                   " >/dev/null && cat m.csv && pipefit plan lot.csv --json " + options);
  };
  const std::string expected = outputs("--engine reference");
  for (const std::string options : {"--engine opencl", "--engine cpu --threads 1", "--threads 5"})
    EXPECT_EQ(outputs(options), expected) << options;
}

TEST_F(Commands, JsonHasItsPromisedKeys) {
  const std::vector<std::pair<std::string, std::vector<std::string>>> promises{
      {"match lot.csv", {"engine", "device", "pipes", "points", "pairs", "compute_ms"}},
      {"plan lot.csv",
       {"welds", "worst_mm", "mean_mm", "lower_bound_mm", "proved_optimal", "spares", "rejected", "stalks"}},
      {"inspect lot.csv", {"ends"}},
      {"lift lot.csv --stalks 3 --stalk 2",
       {"sag_mm", "max_stress_mpa", "frequencies_hz", "support_loads_n"}},
      {"devices", {"devices", "simd"}},
      {"bench lot.csv", {"engines", "brute_force_limit_ms"}},
      {"bench plan lot.csv", {"plans", "proved"}}};
  for (const auto& [command, keys] : promises) {
    const Json printed = json("pipefit " + command);
    for (const std::string& key : keys) EXPECT_TRUE(printed.contains(key)) << command << ": " << key;
  }
}

TEST_F(Commands, AProjectIsReportedAsStoredAndReplannedOnRequest) {
  const Json first = json("pipefit plan lot.csv --keep 26 --limit 0.8 -o job.pipefit");
  EXPECT_EQ(json("pipefit plan job.pipefit")["welds"], first["welds"]);
  EXPECT_EQ(json("pipefit plan job.pipefit --stalks 3")["welds"][7]["mark_deg"],
            first["welds"][7]["mark_deg"]);

  const std::string reject = first["welds"][15]["loose_pipe"];
  const std::string stored = read_file(folder / "job.pipefit");
  EXPECT_THAT(run("pipefit plan job.pipefit --reject " + reject).err, HasSubstr("add -o job.pipefit"));
  EXPECT_EQ(read_file(folder / "job.pipefit"), stored);
  succeed("pipefit plan job.pipefit --welded 8 --reject " + reject + " -o job.pipefit");
  const Json mended = json("pipefit plan job.pipefit");
  EXPECT_EQ(mended["rejected"], Json::array({reject}));
  EXPECT_TRUE(std::equal(first["welds"].begin(), first["welds"].begin() + 8, mended["welds"].begin(),
                         [](const Json& a, const Json& b) {
                           return a["loose_pipe"] == b["loose_pipe"] && a["mark_deg"] == b["mark_deg"];
                         }));
  expect_refusal("pipefit plan job.pipefit --reject " + first["welds"][2]["loose_pipe"].get<std::string>(), 2,
                 {"welded"});
  expect_refusal("pipefit plan job.pipefit --points 64", 2, {"--points", "afresh"});
}

TEST_F(Commands, ANewScanReplacesTheOldOneInThePlan) {
  const Json first = json("pipefit plan lot.csv -o job.pipefit");
  succeed("pipefit generate --model welded --pipes 2 --points 37 -o wide.csv && head -3 wide.csv > new.csv");
  const Finished again = run("pipefit plan job.pipefit new.csv --json");
  EXPECT_THAT(again.err, HasSubstr("replaced 2 scans (P0001 N, P0001 S)"));
  EXPECT_GT(Json::parse(again.out)["worst_mm"], 100);
}

TEST_F(Commands, NewScansAreReadAsTheProjectsOwnWere) {
  succeed(R"(awk -F, -v OFS=, 'NR > 1 { for (i = 3; i <= NF; i++) $i /= 25.4 } 1' lot.csv > inches.csv)");
  succeed("head -9 inches.csv > again.csv; head -9 lot.csv | sed '1s/,r0,/,r0_mm,/' > again_mm.csv");
  const Json first = json("pipefit plan inches.csv --units in --clockwise south -o job.pipefit");
  EXPECT_EQ(json("pipefit plan job.pipefit again.csv")["welds"], first["welds"]);
  EXPECT_THAT(run("pipefit plan job.pipefit again.csv").err, HasSubstr("the project's --clockwise south"));
  EXPECT_NEAR(json("pipefit plan job.pipefit again_mm.csv")["mean_mm"], first["mean_mm"], 1e-3);
  EXPECT_NE(json("pipefit plan job.pipefit again.csv --clockwise none")["welds"], first["welds"]);
}

TEST_F(Commands, OutputsAppearAllTogetherOrNotAtAll) {
  folder.write("job.pipefit", "precious");
  succeed("ln -s /dev/full full.csv");
  expect_refusal("pipefit plan lot.csv --tape-diameter 12 -o job.pipefit -o sheet.pdf", 2,
                 {"--tape-diameter"});
  expect_refusal("pipefit plan lot.csv --tape-diameter 12 -o job.pipefit --json", 2, {"--tape-diameter"});
  expect_refusal("pipefit plan lot.csv -o job.pipefit -o full.csv", 3, {"full.csv"});
  EXPECT_EQ(read_file(folder / "job.pipefit"), "precious");
}

TEST_F(Commands, NoOutputReplacesScansInAFolderThatItReads) {
  succeed(
      "mkdir yard; cp lot.csv yard; pipefit plan yard -o yard/plan.csv && pipefit plan yard -o "
      "yard/plan.csv");
  expect_refusal("pipefit match yard -o yard/lot.csv", 2, {"yard/lot.csv is an input"});
  EXPECT_EQ(read_file(folder / "yard/lot.csv"), read_file(folder / "lot.csv"));
}

TEST_F(Commands, FailingWeldsSetTheExitCodeOnlyOnRequest) {
  EXPECT_THAT(succeed("pipefit plan lot.csv --limit 0.3"), HasSubstr("cannot be met"));
  EXPECT_EQ(run("pipefit plan lot.csv --limit 0.3 --strict -o failing.csv").code, 1);
  EXPECT_TRUE(std::filesystem::exists(folder / "failing.csv"));
  expect_refusal("pipefit plan lot.csv --limit 0.001 --only-passing -o none.csv", 1, {"no weld"});
  EXPECT_FALSE(std::filesystem::exists(folder / "none.csv"));
}

TEST_F(Commands, APlainPipeSagsAsTheBeamFormulaSays) {
  const Json lift = json("pipefit lift --length 24.4 --skid 0 --skid 24.4 -o line.csv");
  EXPECT_NEAR(lift["sag_mm"], 38.522, 0.04);
  EXPECT_NEAR(lift["frequencies_hz"][0], 2.8599, 0.003);
  EXPECT_THAT(read_file(folder / "line.csv"), ::testing::StartsWith("x_m,y_m"));
}

TEST_F(Commands, BadInputIsNamedAndDamagesNothing) {
  folder.write("plan.csv", "precious");
  succeed("sed 3d lot.csv > lonely.csv; sed '2s/,N,[0-9.]*/,N,inf/' lot.csv > infinite.csv");
  succeed(
      "{ echo pipe,end,angle_deg,radius_mm; for e in A,N A,S B,N B,S; do seq -f $e,%g,140 0 2 180; done; } > "
      "half.csv");
  expect_refusal("pipefit plan absent.csv -o plan.csv", 2, {"absent.csv"});
  expect_refusal("pipefit plan lonely.csv -o plan.csv", 2, {"P0001 S"});
  expect_refusal("pipefit plan infinite.csv -o plan.csv", 2, {"infinite.csv", "inf"});
  expect_refusal("pipefit plan half.csv -o plan.csv", 2, {"A N", "gap"});
  expect_refusal("pipefit plan lot.csv --keep 5 --ring -o plan.csv", 2, {"--keep", "--ring"});
  expect_refusal("pipefit plan lot.csv --limit 0,5 -o plan.csv", 2, {"--limit", "decimal point"});
  expect_refusal("pipefit plan lot.csv --welded 2", 2, {"project"});
  expect_refusal("pipefit plan lot.csv --frobnicate", 2, {"--frobnicate", "--help"});
  expect_refusal("pipefit plan lot.csv -o ./lot.csv", 2, {"is an input"});
  expect_refusal("pipefit plan lot.csv -o plan.xlsx", 2, {".pdf"});
  expect_refusal("pipefit plna lot.csv", 2, {"plna"});
  expect_refusal("pipefit match lot.csv --engine opencl --device 99", 2, {"pipefit devices"});
  expect_refusal("pipefit generate --pipes 20001 -o plan.csv", 2, {"20000"});
  expect_refusal("pipefit lift --length 10 --hook 11:1", 2, {"hook"});
  expect_refusal("pipefit lift --length 10 --wall 0", 2, {"--wall"});
  EXPECT_EQ(read_file(folder / "plan.csv"), "precious");
}

TEST_F(Commands, AFailingMachineIsNamed) {
  const std::string no_driver = "mkdir -p none; OCL_ICD_VENDORS=$PWD/none ";
  expect_refusal("env -u DISPLAY -u WAYLAND_DISPLAY pipefit", 3, {"display", "xvfb-run"});
  expect_refusal(no_driver + "pipefit match lot.csv --engine opencl", 3,
                 {"no OpenCL device", "pocl-opencl-icd"});
  EXPECT_EQ(json(no_driver + "pipefit match lot.csv")["engine"], "cpu");
  EXPECT_THAT(succeed(no_driver + "pipefit devices"), HasSubstr("pocl-opencl-icd"));
  expect_refusal("pipefit plan lot.csv -o absent/plan.csv", 3, {"absent/plan.csv"});
  expect_refusal("pipefit plan lot.csv > /dev/full", 3, {"standard output"});
}

TEST_F(Commands, AutoGoesOnWithTheCpuWhenTheDeviceFails) {
  succeed(
      "pipefit generate --pipes 500 --points 37 -o lot.csv && pipefit match lot.csv --engine cpu -o "
      "right.npy");
  const Json right = json("pipefit plan lot.csv --engine cpu");
  for (const auto& [fault, cause] :
       {std::pair{"memory", "out of memory"}, {"build", "did not build"}, {"lost", "was lost"}}) {
    const Finished matched = run(with_fault(fault) + "pipefit match lot.csv -o matrix.npy --json");
    EXPECT_THAT(matched.err, ::testing::AllOf(HasSubstr(cause), HasSubstr("going on with the cpu engine")));
    EXPECT_EQ(Json::parse(matched.out)["engine"], "cpu");
    EXPECT_TRUE(read_file(folder / "matrix.npy") == read_file(folder / "right.npy")) << fault;
    EXPECT_EQ(json(with_fault(fault) + "pipefit plan lot.csv"), right);
    expect_refusal(with_fault(fault) + "pipefit match lot.csv --engine opencl", 3, {cause, "--engine cpu"});
  }
}

TEST_F(Commands, AnInterruptOrAClosedPipeEndsQuietlyAndLeavesOutputsWhole) {
  succeed("pipefit generate --pipes 1500 --points 180 -o big.csv");
  folder.write("matrix.csv", "precious");
  // The note on resampling shows that the work has begun.
  Process slow(folder, "exec pipefit match big.csv --points 200 --engine reference -o matrix.csv 2>&1");
  EXPECT_THAT(slow.read_until('\n'), HasSubstr("resampled"));
  slow.signal(SIGINT);
  EXPECT_EQ(slow.finish().code, 128 + SIGINT);
  EXPECT_EQ(read_file(folder / "matrix.csv"), "precious");
  EXPECT_EQ(succeed("ls -A"), "big.csv\nlot.csv\nmatrix.csv\n");
  EXPECT_EQ(run("pipefit inspect big.csv --json | head -1").err, "");
}

TEST_F(Commands, ADecimalCommaLocaleChangesNothing) {
  const std::string german = "LOCPATH=$PWD LC_ALL=de ";
  succeed("localedef -i de_DE -f UTF-8 ./de");
  ASSERT_EQ(succeed(german + "env printf %.1f 1"), "1,0");
  for (const std::string command :
       {"pipefit plan lot.csv --limit 0.6 -o p.csv -o p.pdf && cat p.csv && pdftotext p.pdf -",
        "pipefit lift --length 9.5"})
    EXPECT_EQ(succeed(fmt::format("export {}; {}", german, command)), succeed(command));
}

/// Each "$ " line of the tutorial is run, and must print the lines that follow it.
TEST_F(Commands, TheTutorialIsTrue) {
  std::filesystem::copy(PIPEFIT_SOURCE_DIR "/assets/sample", folder.path());
  std::istringstream tutorial(read_file(PIPEFIT_SOURCE_DIR "/docs/tutorial.md"));
  std::string printed;
  int commands = 0;
  bool in_example = false;
  for (std::string line; std::getline(tutorial, line);) {
    if (line.starts_with("```")) {
      in_example = line == "```console";
    } else if (in_example && line.starts_with("$ ")) {
      printed = succeed(line.substr(2));
      ++commands;
    } else if (in_example && line != "...") {
      EXPECT_THAT(printed, HasSubstr(line + '\n'));
    }
  }
  EXPECT_GE(commands, 6);
  EXPECT_THAT(read_file(folder / "sheet.pdf"), ::testing::StartsWith("%PDF"));
}

}  // namespace
}  // namespace pipefit::testing
