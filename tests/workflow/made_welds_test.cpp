// Welds that were made out of turn, and then a mend or a sort that has little room around them.

#include <gtest/gtest.h>

#include "support/program_test.hpp"

namespace pipefit::testing {
namespace {

class MadeOutOfTurn : public ProgramTest {
 protected:
  static Json made_in(const Json& plan) {
    Json made = Json::array();
    for (const Json& weld : plan["welds"])
      if (weld["made"] == true)
        made.push_back({weld["tag"], weld["fixed_pipe"], weld["loose_pipe"], weld["mark_deg"],
                        weld["hilo_mm"], weld["stalk"]});
    return made;
  }

  /// Plans a lot, and gives the made welds.
  Json start(int pipes, const std::string& options, const std::string& made) {
    succeed(
        fmt::format("pipefit generate --pipes 20 --points 72 --seed 3 -o all.csv; head -{} all.csv > lot.csv",
                    2 * pipes + 1));
    succeed("rm -f job.pipefit; pipefit plan lot.csv -o job.pipefit " + options);
    return made_in(json("pipefit plan job.pipefit -o job.pipefit --made " + made));
  }

  void expect_made_welds_to_stay(const Json& made, const std::string& change) {
    const Finished changed = run("timeout 60 pipefit plan job.pipefit --json " + change);
    ASSERT_LE(changed.code, 2) << change;
    if (changed.code == 0) {
      EXPECT_EQ(made_in(Json::parse(changed.out)), made) << change;
    }
  }
};

TEST_F(MadeOutOfTurn, StayWhateverPipeTheCrewTakesBetweenThem) {
  for (const char* options : {"--keep 15 --stalk-length 62", ""}) {
    const Json made = start(20, options, "1-4,6-9");
    for (int pipe = 1; pipe <= 20; ++pipe)
      expect_made_welds_to_stay(made, fmt::format("--took 5:P{:04}:N", pipe));
  }
}

TEST_F(MadeOutOfTurn, StayWhenThePipeBeforeAPinnedOneIsRejected) {
  const Json made = start(20, "--pin P0014@2", "2-19");
  expect_made_welds_to_stay(
      made, "--reject " + json("pipefit plan job.pipefit")["welds"][0]["fixed_pipe"].get<std::string>());
}

TEST_F(MadeOutOfTurn, AreSortedAroundUnderALimitOnTurns) {
  const Json made = start(6, "--max-turns 1", "2");
  EXPECT_EQ(made_in(json("timeout 60 pipefit plan job.pipefit --method best")), made);
}

}  // namespace
}  // namespace pipefit::testing
