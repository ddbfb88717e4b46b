#include <fmt/format.h>

#include "support/program_test.hpp"

namespace pipefit::testing {
namespace {

using Faults = WithSmallLot;

TEST_F(Faults, OutputsAppearAllTogetherOrNotAtAll) {
  folder.write("job.pipefit", "precious");
  succeed("ln -s /dev/full full.csv");
  expect_refusal("pipefit plan lot.csv --tape-diameter 12 -o job.pipefit -o sheet.pdf", 2,
                 {"--tape-diameter"});
  expect_refusal("pipefit plan lot.csv --tape-diameter 12 -o job.pipefit --json", 2, {"--tape-diameter"});
  expect_refusal("pipefit plan lot.csv -o job.pipefit -o full.csv", 3, {"full.csv"});
  EXPECT_EQ(read_file(folder / "job.pipefit"), "precious");
}

TEST_F(Faults, NoOutputReplacesScansInAFolderThatItReads) {
  succeed(
      "mkdir yard; cp lot.csv yard; pipefit plan yard -o yard/plan.csv && pipefit plan yard -o "
      "yard/plan.csv");
  expect_refusal("pipefit match yard -o yard/lot.csv", 2, {"yard/lot.csv is an input"});
  EXPECT_EQ(read_file(folder / "yard/lot.csv"), read_file(folder / "lot.csv"));
}

TEST_F(Faults, BadInputIsNamedAndDamagesNothing) {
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
  expect_refusal("pipefit plan lot.csv -o plan.docx", 2, {".pdf"});
  expect_refusal("pipefit plna lot.csv", 2, {"plna"});
  expect_refusal("pipefit match lot.csv --engine opencl --device 99", 2, {"pipefit devices"});
  expect_refusal("pipefit generate --pipes 20001 -o plan.csv", 2, {"20000"});
  expect_refusal("pipefit lift --length 10 --hook 11:1", 2, {"hook"});
  expect_refusal("pipefit lift --length 10 --wall 0", 2, {"--wall"});
  EXPECT_EQ(read_file(folder / "plan.csv"), "precious");
}

TEST_F(Faults, AFailingMachineIsNamed) {
  const std::string no_driver = "mkdir -p none; OCL_ICD_VENDORS=$PWD/none ";
  expect_refusal("env -u DISPLAY -u WAYLAND_DISPLAY pipefit", 3, {"display", "xvfb-run"});
  expect_refusal(no_driver + "pipefit match lot.csv --engine opencl", 3,
                 {"no OpenCL device", "pocl-opencl-icd"});
  EXPECT_EQ(json(no_driver + "pipefit match lot.csv")["engine"], "cpu");
  EXPECT_THAT(succeed(no_driver + "pipefit devices"), HasSubstr("pocl-opencl-icd"));
  expect_refusal("pipefit plan lot.csv -o absent/plan.csv", 3, {"absent/plan.csv"});
  expect_refusal("pipefit plan lot.csv > /dev/full", 3, {"standard output"});
}

TEST_F(Faults, AutoGoesOnWithTheCpuWhenTheDeviceFails) {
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

TEST_F(Faults, ADriversWrongAnswersAreNoticed) {
  succeed("pipefit generate --pipes 500 --points 37 -o lot.csv");
  const std::string match = "pipefit match lot.csv -o m.csv --json";
  const std::string plan = "pipefit plan lot.csv --json";
  const auto results = [&](const std::string& printed) {
    Json json = Json::parse(printed);
    for (const char* key : {"compute_ms", "kernel_ms"}) json.erase(key);
    return std::pair(json, read_file(folder / "m.csv"));
  };
  for (const auto& [fault, command] : {std::pair{"wrong", match},
                                       {"turned", match},
                                       {"totals", match},
                                       {"wrong", plan},
                                       {"lists", plan},
                                       {"lure", plan}}) {
    SCOPED_TRACE(fault);
    const auto right = results(succeed(command + " --engine cpu"));
    const Finished automatic = run(with_fault(fault) + command);
    EXPECT_THAT(automatic.err,
                ::testing::AllOf(HasSubstr("wrong answer"), HasSubstr("going on with the cpu engine")));
    EXPECT_TRUE(results(automatic.out) == right);
    expect_refusal(with_fault(fault) + command + " --engine opencl", 3, {"wrong answer", "--engine cpu"});
  }
  EXPECT_EQ(json(with_fault("lure") + "pipefit match lot.csv")["least_mm"], 0)
      << "so it was the check of the plan's welds that noticed";
  succeed(with_fault("none") + plan + " --engine opencl");
}

TEST_F(Faults, ADeviceThatCannotServeIsPassedOverWithItsCause) {
  expect_refusal(with_fault("old") + "pipefit match lot.csv --engine opencl", 3,
                 {"older than 1.2", "RUSTICL_ENABLE"});
  EXPECT_EQ(json(with_fault("old") + "pipefit match lot.csv")["engine"], "cpu");
  expect_refusal("env POCL_CACHE_DIR=lot.csv/cache pipefit match lot.csv --engine opencl", 3,
                 {"cannot write its cache in lot.csv/cache"});
}

TEST_F(Faults, KernelsKeepWithinTheGroupsThatTheyAllow) {
  EXPECT_EQ(json(with_fault("narrow") + "pipefit plan lot.csv --engine opencl"),
            json("pipefit plan lot.csv --engine cpu"));
}

TEST_F(Faults, TheCheckOfDevicesTellsWhatFailed) {
  const std::string check = "env -u DISPLAY -u WAYLAND_DISPLAY pipefit devices --check";
  const Json checks = json(check)["devices"][0]["checks"];
  EXPECT_EQ(checks["matrix"]["result"], "passed");
  EXPECT_EQ(checks["sharing"]["result"], "skipped");
  EXPECT_EQ(checks["lift"]["result"], "passed");
  const Finished wrong = run(with_fault("turned") + check);
  EXPECT_EQ(wrong.code, 3);
  EXPECT_THAT(wrong.out, ::testing::ContainsRegex("matrix +failed +wrong cells.*lift +passed"));
}

TEST_F(Faults, ASheetWarnsOfNamesThatNoFontHasAndAddsNoHyphen) {
  const std::string name(90, 'W');
  succeed("sed 's/P0001/\U0010FFFD1/; s/P0002/" + name + "/' lot.csv >named.csv");
  EXPECT_THAT(run("pipefit plan named.csv -o sheet.pdf").err, HasSubstr("no installed font"));
  EXPECT_THAT(succeed("pdftotext -raw sheet.pdf -"), ::testing::Not(::testing::ContainsRegex("W(-|\u2010)")));
  EXPECT_THAT(run("pipefit plan lot.csv -o sheet.pdf").err, ::testing::Not(HasSubstr("font")));
}

TEST_F(Faults, AutoTakesADeviceThatIsNamed) {
  EXPECT_EQ(json("pipefit match lot.csv --engine auto --device 0")["engine"], "opencl");
}

TEST_F(Faults, AnInterruptOrAClosedPipeEndsQuietlyAndLeavesOutputsWhole) {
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

TEST_F(Faults, ADecimalCommaLocaleChangesNothing) {
  const std::string german = "LOCPATH=$PWD LC_ALL=de ";
  succeed("localedef -i de_DE -f UTF-8 ./de");
  ASSERT_EQ(succeed(german + "env printf %.1f 1"), "1,0");
  for (const std::string command :
       {"pipefit plan lot.csv --limit 0.6 -o p.csv -o p.pdf && cat p.csv && pdftotext p.pdf -",
        "pipefit lift --length 9.5"})
    EXPECT_EQ(succeed(fmt::format("export {}; {}", german, command)), succeed(command));
}

}  // namespace
}  // namespace pipefit::testing
