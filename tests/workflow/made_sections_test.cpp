// Double joints and stalks that are held, rejected or taken out of turn.

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "core/random.hpp"
#include "io/export/reports.hpp"
#include "support/error_of.hpp"
#include "support/line_job.hpp"

namespace pipefit::testing {
namespace {

class MadeSections : public ::testing::Test {
 protected:
  void SetUp() override {
    job.sort({.limit_mm = 0.8F, .keep = 18, .stalks = 3});
    job.make("issue A");
  }

  /// Ends, marks, tags and readings.
  std::vector<std::string> logged_as_made() const {
    std::vector<std::string> lines;
    const nlohmann::ordered_json log = log_json(job.report());
    for (const auto& weld : log["welds"])
      if (weld["made"] == true)
        lines.push_back(fmt::format("{} {} {} {} {} {}", weld["tag"].dump(), weld["fixed_pipe"].dump(),
                                    weld["loose_pipe"].dump(), weld["mark_deg"].dump(),
                                    weld["revision"].dump(), weld["readings"].dump()));
    EXPECT_EQ(lines.size(), job.project.ledger.made.size());
    std::ranges::sort(lines);
    return lines;
  }

  LineJob job{new_project(generate_lot({Model::seamless, 22, 24, 1}), "a lot")};
};

TEST_F(MadeSections, ADoubleJointIsHeldAndComesBackWithItsWeldAndReadings) {
  job.make("reading 9 0.3");
  const std::vector<std::string> made = logged_as_made();
  const std::string first = job.name_at(8), second = job.name_at(9);
  job.make("hold " + second + " coating");
  EXPECT_THAT(job.project.lot().names_of(job.report().held), ::testing::UnorderedElementsAre(first, second));
  EXPECT_EQ(job.report().pipes(), 18);
  EXPECT_EQ(logged_as_made(), made);
  EXPECT_EQ(job.report().welds_aside.at(0).state(), "held");
  EXPECT_THAT(error_of([&] { job.make("reading 9 0.2"); }), ::testing::HasSubstr("set aside"));

  job.make("restore " + first);
  EXPECT_TRUE(job.report().held.empty());
  EXPECT_EQ(job.report().pipes(), 18);
  EXPECT_EQ(job.verdict().made, 1);
  EXPECT_EQ(logged_as_made(), made);
}

TEST_F(MadeSections, OneWithAPipeOutOfToleranceDoesNotComeBack) {
  job.make("made 9");
  const std::string first = job.name_at(8);
  job.make("hold " + first);
  job.project.plan->options.max_out_of_roundness_mm = 0.01;
  EXPECT_THAT(error_of([&] { job.make("restore " + first); }), ::testing::HasSubstr("out of tolerance"));
}

TEST_F(MadeSections, AStalkBetweenTwoThatAreMadeIsRejectedWhole) {
  job.make("made 1-5,7-11,13-17");
  const std::vector<std::string> made = logged_as_made();
  job.make("reject " + job.name_at(8) + " dropped");
  EXPECT_EQ(job.report().rejected.size(), 6);
  EXPECT_EQ(job.verdict().made, 10);
  EXPECT_EQ(job.report().pipes(), 16);
  EXPECT_EQ(logged_as_made(), made);
}

TEST_F(MadeSections, TheRunThatTheStringStartsWithIsNoSection) {
  job.make("welded 3");
  EXPECT_THAT(error_of([&] { job.make("reject " + job.name_at(1)); }),
              ::testing::HasSubstr("already welded"));
}

TEST_F(MadeSections, ADoubleJointOrAStalkIsTakenOutOfTurn) {
  for (const auto& [welds, place, weld] : {std::tuple{"1,4,15", 14, 2}, {"1-5,7-11,13-17", 12, 6}}) {
    const Project start = job.project;
    job.make(fmt::format("made {}", welds));
    const std::vector<std::string> made = logged_as_made();
    const End entry = job.string().entry_at(place), next = job.string().entry_at(place + 1);
    job.make(fmt::format("took {}:{}:{}", weld, job.name_at(place), entry.letter()));
    EXPECT_EQ(job.string().entry_at(weld), entry);
    EXPECT_EQ(job.string().entry_at(weld + 1), next);
    EXPECT_EQ(job.report().pipes(), 18);
    EXPECT_EQ(job.string().stalks.size(), 3);
    EXPECT_EQ(logged_as_made(), made);
    job.project = start;
  }
}

TEST_F(MadeSections, OneThatIsTakenGetsAMarkThatKeepsAllItsSeamsInTheSector) {
  LineJob rolled(new_project(generate_lot({Model::seamless, 7, 24, 2}), "a lot"));
  rolled.sort({.limit_mm = 3, .seam_within = Angle{75}});
  const Project start = rolled.project;
  for (const int first : {2, 3, 4}) {
    rolled.project = start;
    rolled.make(fmt::format("made {}-{}", first + 1, first + 2));
    rolled.make(fmt::format("took 1:{}:{}", rolled.name_at(first), rolled.string().entry_at(first).letter()));
    EXPECT_TRUE(rolled.report().breaches.empty()) << first;
  }
}

TEST_F(MadeSections, NoRunOfHoldsSwapsAndRestorationsLosesAMadeWeld) {
  const Project start = job.project;
  int done = 0;
  for (std::uint64_t seed = 0; seed < 40 && !HasFailure(); ++seed) {
    job.project = start;
    job.make(std::array{"made 1,3,5,8,10,14-15", "made 1-5,7-11,13-17", "made 2-3,6,12-14,17"}.at(seed % 3));
    const std::vector<std::string> made = logged_as_made();
    Random random(seed);
    for (int step = 0; step < 8; ++step) {
      const std::string& pipe = job.project.lot().names[random.below(22)];
      const std::string line =
          std::array{"hold " + pipe, "reject " + pipe, "restore " + pipe, "restore " + pipe,
                     fmt::format("took n{}:{}:{}", 1 + random.below(8), pipe, "NS"[seed % 2])}
              .at(random.below(5));
      SCOPED_TRACE(fmt::format("{} {}", seed, line));
      done += error_of([&] { job.make(line); }) == "no error" ? 1 : 0;
      EXPECT_EQ(logged_as_made(), made);
    }
  }
  EXPECT_GT(done, 100);
}

}  // namespace
}  // namespace pipefit::testing
