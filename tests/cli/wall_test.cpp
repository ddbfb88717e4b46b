#include <fmt/format.h>

#include <numbers>

#include "support/program_test.hpp"

namespace pipefit::testing {
namespace {

class WholeWall : public WithSmallLot {
 protected:
  void SetUp() override {
    WithSmallLot::SetUp();
    succeed("pipefit generate --pipes 30 --points 37 --seed 5 --outside -o walls.csv");
  }
};

TEST_F(WholeWall, AnOutsideAddsFiguresToEveryOutputAndChangesNoWeld) {
  const Json plain = json("pipefit plan lot.csv --tape-diameter 324"),
             walled = json(
                 "pipefit plan walls.csv --tape-diameter 324 -o job.pipefit -o plan.csv --report report.pdf");
  EXPECT_FALSE(plain.contains("worst_scf"));
  double worst = 0;
  for (std::size_t at = 0; at < plain["welds"].size(); ++at) {
    Json weld = walled["welds"][at];
    worst = std::max(worst, weld["scf"].get<double>());
    EXPECT_EQ(weld.erase("outside_hilo_mm") + weld.erase("midwall_offset_mm") + weld.erase("scf"), 3);
    EXPECT_EQ(weld, plain["welds"][at]);
  }
  EXPECT_EQ(walled["worst_scf"], worst);
  EXPECT_EQ(json("pipefit plan job.pipefit")["welds"], walled["welds"]);
  succeed("pipefit log job.pipefit -o log.csv -o log.pdf");
  for (const char* table : {"plan.csv", "log.csv"})
    EXPECT_THAT(read_file(folder / table), HasSubstr(fmt::format(",{:.7g},", worst)));
  for (const char* paper : {"report.pdf", "log.pdf"})
    EXPECT_THAT(succeed(fmt::format("pdftotext {} -", paper)), HasSubstr(fmt::format("{:.3f}", worst)));
}

TEST_F(WholeWall, TheSameScansWithAnOutsideLeaveAProjectsWeldsAlone) {
  const Json before = json("pipefit plan lot.csv --limit 0.3 --tape-diameter 324 --issue A -o job.pipefit");
  ASSERT_GT(before["failing"], 0);
  const Json after = json("pipefit plan job.pipefit walls.csv");
  EXPECT_EQ(after["changes"], Json::array());
  EXPECT_GT(after["worst_scf"], 1);
}

TEST_F(WholeWall, TheMachinistsListIsInTheFileOnTheSheetAndInTheProject) {
  const Json plan = json(
      "pipefit plan walls.csv --limit 0.4 --counterbore --min-wall 18 --stalks 3 --counterbore-list cuts.csv "
      "--tape-diameter bore -o job.pipefit -o sheet.pdf");
  EXPECT_EQ(plan["counterbores_lower_bound"], plan["counterbores"].size());
  EXPECT_EQ(plan["counterbores_proved_fewest"], true);
  const Json& cut = plan["counterbores"].at(0);
  EXPECT_THAT(
      read_file(folder / "cuts.csv"),
      HasSubstr(fmt::format("\n{},{},{},{},", cut["pipe"].get<std::string>(), cut["end"].get<std::string>(),
                            cut["weld"].get<int>(), cut["diameter_mm"].get<double>())));
  const std::string sheet = succeed("pdftotext sheet.pdf -");
  EXPECT_THAT(sheet, HasSubstr(fmt::format("{}", cut["diameter_mm"].get<double>())));
  EXPECT_THAT(sheet, HasSubstr("Scan each end again"));
  const Json ends = json("pipefit inspect walls.csv")["ends"];
  for (const Json& each : plan["counterbores"]) {
    const Json& weld = plan["welds"][each["weld"].get<int>() - 1];
    const Json& end =
        ends[2 * (std::stoi(each["pipe"].get<std::string>().substr(1)) - 1) + (each["end"] == "S" ? 1 : 0)];
    const double diameter = end["diameter_mm"],
                 gain = 2 * each["metal_mm2"].get<double>() / std::numbers::pi / diameter;
    if (weld["fixed_pipe"] == each["pipe"]) {
      EXPECT_NEAR(weld["tape_diameter_mm"], diameter + gain, 0.02) << "the tape lies on the cut";
    }
  }
  const Json reopened = json("pipefit plan job.pipefit");
  for (const char* key : {"welds", "counterbores", "counterbores_proved_fewest"})
    EXPECT_EQ(reopened[key], plan[key]);
  EXPECT_EQ(json("pipefit plan job.pipefit --counterbore=off")["welds"][0]["hilo_mm"],
            json("pipefit plan walls.csv --limit 0.4")["welds"][0]["hilo_mm"]);
}

TEST_F(WholeWall, OptionsThatNeedAnOutsideAreRefusedByName) {
  for (const std::string option : {"--outside-limit", "--max-scf", "--min-wall"})
    expect_refusal("pipefit plan lot.csv " + option + " 2", 2, {option, "outside"});
  expect_refusal("pipefit plan lot.csv --counterbore --min-wall 18", 2, {"--counterbore", "outside"});
  expect_refusal("pipefit inspect lot.csv --max-wall 30", 2, {"--max-wall", "outside"});
  expect_refusal("pipefit plan walls.csv --counterbore", 2, {"--min-wall"});
  expect_refusal("pipefit plan walls.csv --counterbore --min-wall 18 --diameter-step 1", 2,
                 {"--diameter-step"});
  expect_refusal("pipefit plan walls.csv --counterbore-list cuts.csv -o plan.csv", 2, {"--counterbore"});
  EXPECT_FALSE(std::filesystem::exists(folder / "plan.csv"));
}

TEST_F(WholeWall, ScreeningPassesAnEqualFigureAndNamesThoseThatFail) {
  const Json ends = json("pipefit inspect walls.csv")["ends"];
  const auto thinnest =
      std::ranges::min_element(ends, {}, [](const Json& end) { return end["wall_min_mm"].get<double>(); });
  const double wall = (*thinnest)["wall_min_mm"];
  succeed(fmt::format("pipefit inspect walls.csv --strict --min-wall {}", wall));
  const Finished strict = run(fmt::format(
      "pipefit inspect walls.csv --strict --json --min-wall {} --outside-range 300:301", wall + 1e-4));
  EXPECT_EQ(strict.code, 1);
  const Json screened = Json::parse(strict.out)["ends"];
  for (std::size_t at = 0; at < ends.size(); ++at)
    EXPECT_EQ(screened[at]["out_of_tolerance"], ends[at] == *thinnest
                                                    ? Json::array({"outside_diameter_mm", "wall_min_mm"})
                                                    : Json::array({"outside_diameter_mm"}));
}

TEST_F(WholeWall, FamiliesAreListed) {
  succeed("pipefit generate --pipes 200 -o many.csv");
  const Json families = json("pipefit families many.csv --as-measured --limit 1.5 -o families.csv");
  EXPECT_EQ(Json({families["families"], families["wide_ends"], families["any_order_pipes"]}),
            Json({19, 86, 39}));
  EXPECT_TRUE(read_file(folder / "families.csv")
                  .starts_with("pipe,end,family,min_radius_mm,max_radius_mm,any_order\nP0001,N,"));
}

TEST_F(WholeWall, ALiftTakesTheScannedWall) {
  double wall = 0;
  const Json ends = json("pipefit inspect walls.csv")["ends"];
  for (const Json& end : ends) wall += end["wall_mean_mm"].get<double>() / 60;
  EXPECT_NEAR(json("pipefit lift walls.csv")["max_stress_mpa"],
              json(fmt::format("pipefit lift lot.csv --wall {}", wall))["max_stress_mpa"], 1e-3);
}

}  // namespace
}  // namespace pipefit::testing
