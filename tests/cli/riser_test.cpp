// A riser's rules on the command line, over several steps of a job.

#include <fmt/format.h>

#include <set>

#include "support/program_test.hpp"

namespace pipefit::testing {
namespace {

class RiserJob : public ProgramTest {
 protected:
  /// Pipe 13 gives a pup with one scan.
  void SetUp() override {
    succeed(
        R"(set -e; pipefit generate --pipes 13 --points 36 --seed 2 --outside -o all.csv; head -25 all.csv > lot.csv
        (head -1 all.csv; sed -n 's/^P0013,S/PUP,S/p' all.csv) > pup.csv)");
  }

  Json plan(const std::string& options = "") { return json("pipefit plan job.pipefit " + options); }
};

TEST_F(RiserJob, EndItemsAreWeldedAndNotCountedAndMayChangeUntilTheyAreMade) {
  succeed(
      "pipefit plan lot.csv pup.csv --start-with PUP:S --end-with 280mm --keep 6 --limit 0.9 --issue A -o "
      "job.pipefit");
  Json found = plan();
  EXPECT_EQ(found["welds"].size(), 7);
  EXPECT_EQ(found["welds"][0]["fixed_pipe"], "PUP");
  EXPECT_EQ(found["welds"][6]["loose_pipe"], "END-280mm");
  EXPECT_EQ(found["stalks"][0]["pipes"].size(), 6);
  EXPECT_EQ(found["spares"].size(), 6);
  EXPECT_TRUE(found["free_ends"].empty());
  EXPECT_EQ(json("pipefit inspect job.pipefit")["ends"].size(), 25);

  succeed("pipefit job job.pipefit set start-with none");
  found = plan();
  EXPECT_EQ(found["welds"].size(), 6);
  EXPECT_EQ(found["free_ends"].at(0)["pipe"], found["welds"][0]["fixed_pipe"]);

  succeed("pipefit job job.pipefit issue B; pipefit job job.pipefit made n1,n6");
  const Json made = found["welds"][0];
  found = plan("--start-with 280.2mm -o job.pipefit");
  EXPECT_EQ(found["welds"].size(), 7);
  EXPECT_EQ(found["welds"][0]["fixed_pipe"], "START-280.2mm");
  const auto is_still_made = [&](const Json& weld) {
    return weld["tag"] == made["tag"] && weld["made"] == true;
  };
  EXPECT_TRUE(std::ranges::any_of(found["welds"], is_still_made));
  expect_refusal("pipefit job job.pipefit set end-with none", 2, {"is welded already"});
}

TEST_F(RiserJob, AFreeEndIsMeasuredAsTheItemThatItStandsFor) {
  succeed("pipefit plan lot.csv --method delivery -o job.pipefit");
  std::vector<double> bores;
  for (const Json ends = json("pipefit inspect lot.csv")["ends"]; const Json& end : ends)
    bores.push_back(end["diameter_mm"]);
  std::ranges::sort(bores);
  const Json closed =
      plan(fmt::format("--method delivery --start-with {0}mm --end-with {0}mm", (bores[11] + bores[12]) / 2));
  const Json tips = plan()["free_ends"];
  EXPECT_NEAR(tips.at(0)["hilo_mm"], closed["welds"].front()["hilo_mm"], 1e-4);
  EXPECT_NEAR(tips.at(1)["hilo_mm"], closed["welds"].back()["hilo_mm"], 1e-4);
}

TEST_F(RiserJob, PipesOutsideTheTolerancesAreHeldUntilTheyAreWithinThem) {
  std::set<std::string> outside;
  for (const Json ends = json("pipefit inspect lot.csv")["ends"]; const Json& end : ends)
    if (end["outside_out_of_roundness_mm"] > 2.5) outside.insert(end["pipe"].get<std::string>());
  ASSERT_GE(outside.size(), 2);
  folder.write("spec.toml", "max-outside-out-of-roundness = 2.5\nlimit = 0.9\n");
  succeed("pipefit plan lot.csv --spec spec.toml --issue A -o job.pipefit");
  const std::string &first = *outside.begin(), &last = *outside.rbegin();
  EXPECT_EQ(plan()["held"], Json(outside));
  EXPECT_THAT(plan()["hold_reasons"][first].get<std::string>(), HasSubstr("outside out of round"));
  expect_refusal("pipefit job job.pipefit restore " + first, 2, {"out of tolerance"});

  succeed("pipefit job job.pipefit hold " + last +
          " dented; pipefit job job.pipefit set max-outside-out-of-roundness none");
  EXPECT_EQ(plan()["held"], Json::array({last}));
}

TEST_F(RiserJob, ASectionThatIsSetAsideIsSavedWithItsReadings) {
  succeed("pipefit plan lot.csv --keep 9 --limit 0.9 --issue A -o job.pipefit");
  const Json weld = plan()["welds"][4];
  folder.write("gauge.csv", "weld,hilo_mm\n5,0.31\n");
  folder.write("more.csv", "weld,hilo_mm\n5,0.31\n1,0.22\n");
  succeed("set -e; pipefit job job.pipefit record gauge.csv; pipefit job job.pipefit reject " +
          weld["loose_pipe"].get<std::string>() +
          "; pipefit job job.pipefit issue B; pipefit job job.pipefit record more.csv; pipefit log "
          "job.pipefit -o log.pdf -o log.csv");
  const Json logged = json("pipefit log job.pipefit")["welds"].back();
  EXPECT_EQ(logged["tag"], "5");
  EXPECT_EQ(logged["state"], "rejected");
  EXPECT_EQ(logged["mark_deg"], weld["mark_deg"]);
  EXPECT_EQ(logged["readings"].size(), 1);
  EXPECT_THAT(read_file(folder / "log.csv"), HasSubstr("weld,,5,,"));
  EXPECT_THAT(succeed("pdftotext log.pdf -"), HasSubstr("set aside"));
}

TEST_F(RiserJob, ASpecificationListsItsBoreSizesEitherWay) {
  folder.write("spec.toml",
               "limit = 0.3\ncounterbore = true\nmin-wall = 17\nbore-sizes = [282, 280.5, 281.25]\n");
  const Json cuts = json("pipefit plan lot.csv --spec spec.toml -o own.toml")["counterbores"];
  EXPECT_FALSE(cuts.empty());
  for (const Json& cut : cuts)
    EXPECT_THAT(cut["diameter_mm"].get<double>(), ::testing::AnyOf(280.5, 281.25, 282));
  EXPECT_EQ(json("pipefit plan lot.csv --spec own.toml")["counterbores"], cuts);
  expect_refusal("pipefit plan lot.csv --spec spec.toml --bore-sizes 281,5", 2, {"--bore-sizes 5 "});
}

TEST_F(RiserJob, ALengthAndACountReplaceOneAnother) {
  succeed("pipefit plan lot.csv --keep 4 --pipe-length 12 --limit 0.9 -o job.pipefit");
  EXPECT_EQ(plan("--length 72 --pin P0003@last -o job.pipefit")["stalks"][0]["pipes"].size(), 6);
  succeed("pipefit job job.pipefit issue A");
  const Json longer = plan("--length 72.1")["stalks"][0]["pipes"];
  EXPECT_EQ(longer.size(), 7);
  EXPECT_EQ(longer.back(), "P0003");
  EXPECT_EQ(plan("--keep 5")["stalks"][0]["pipes"].size(), 5);
}

}  // namespace
}  // namespace pipefit::testing
