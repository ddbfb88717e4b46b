#include "core/generate.hpp"
#include "support/assembly.hpp"
#include "support/program_test.hpp"

namespace pipefit::testing {
namespace {

using Commands = WithSmallLot;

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

/// Large enough for the search for partners, and for every step that is shared among cores.
TEST_F(Commands, ALargeLotGetsAProvedWorstWeldAndALowMean) {
  succeed("pipefit generate --pipes 3000 --points 24 -o large.csv");
  const Json plan = json("pipefit plan large.csv --engine cpu");
  EXPECT_EQ(plan["welds"].size(), 2999);
  EXPECT_NEAR(plan["worst_mm"].get<double>(), 0.5070, 1e-4);
  EXPECT_EQ(plan["lower_bound_mm"], plan["worst_mm"]);
  EXPECT_TRUE(plan["proved_optimal"]);
  EXPECT_LT(plan["mean_mm"], 0.219);
}

TEST_F(Commands, BenchJobTimesEveryStageAndChecksThePartners) {
  const Json bench =
      json("pipefit bench job --pipes 900 --points 24 --engine cpu --mark-error 2 --all-pairs");
  double sum = 0;
  for (const char* stage : {"read", "clean", "device", "partners", "plan", "compare", "write"})
    sum += bench.at("stages").at(stage).at("ms").get<double>();
  EXPECT_NEAR(bench["whole"]["ms"].get<double>(), sum, 1e-6);
  EXPECT_TRUE(bench.contains("whole_by_all_pairs"));
  EXPECT_EQ(bench["pipes"], 900);
}

TEST_F(Commands, JsonHasItsPromisedKeys) {
  const std::vector<std::pair<std::string, std::vector<std::string>>> promises{
      {"match lot.csv", {"engine", "device", "pipes", "points", "pairs", "compute_ms"}},
      {"plan lot.csv",
       {"welds", "worst_mm", "mean_mm", "lower_bound_mm", "proved_optimal", "spares", "rejected", "stalks"}},
      {"inspect lot.csv", {"ends"}},
      {"lift lot.csv --wall 22 --stalks 3 --stalk 2",
       {"sag_mm", "max_stress_mpa", "frequencies_hz", "support_loads_n"}},
      {"devices", {"devices", "simd"}},
      {"bench lot.csv", {"engines", "brute_force_limit_ms"}},
      {"bench plan lot.csv", {"plans", "proved"}}};
  for (const auto& [command, keys] : promises) {
    const Json printed = json("pipefit " + command);
    for (const std::string& key : keys) EXPECT_TRUE(printed.contains(key)) << command << ": " << key;
  }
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

/// Each "$ " line of the tutorial is run, and must print the lines that follow it.
TEST_F(Commands, TheTutorialIsTrue) {
  std::filesystem::copy(source_path("assets/sample"), folder.path());
  std::istringstream tutorial(read_file(source_path("docs/tutorial.md")));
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
  succeed("sed 1d second.csv | cat first.csv - | cmp - scans.csv");
  EXPECT_THAT(read_file(folder / "sheet.pdf"), ::testing::StartsWith("%PDF"));
}

}  // namespace
}  // namespace pipefit::testing
