#include "core/team.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <stdexcept>

namespace pipefit {
namespace {

TEST(Team, RunsEveryTaskOfEveryLoopOnceAndPassesOnAFailure) {
  Team team(4);
  for (std::size_t loop = 0; loop < 3000; ++loop) {
    std::vector<int> runs(loop % 23);
    team.run(runs.size(),
             [&](std::size_t task, unsigned member) { runs[task] += member < team.size() ? 1 : 2; });
    ASSERT_EQ(std::ranges::count(runs, 1), std::ssize(runs));
  }
  const auto fail_once = [](std::size_t task, unsigned /*member*/) {
    if (task == 5) throw std::range_error("five");
  };
  EXPECT_THROW(team.run(9, fail_once), std::range_error);
  EXPECT_NO_THROW(team.run(5, fail_once));
}

}  // namespace
}  // namespace pipefit
