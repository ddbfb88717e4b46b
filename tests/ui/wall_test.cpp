#include "ui/viewer_test.hpp"

namespace pipefit::testing {
namespace {

using WallWindow = ViewerTest;

TEST_F(WallWindow, GivesTheFiguresAndListsOfTheCommandLine) {
  succeed(
      "pipefit generate --pipes 30 --points 72 --outside -o lot.csv;"
      "pipefit plan lot.csv --limit 0.4 --counterbore --min-wall 18 --counterbore-list cuts.csv;"
      "pipefit families lot.csv --limit 0.4 -o families.csv;"
      "pipefit inspect lot.csv --min-wall 18 --bore-range 279.5:280.5 -o ends.csv");
  launch("lot.csv --limit 0.4");
  const Json now = state(
      "set counterbore on\nset min-wall 18\nsort\nselect 3\njoint cut\ntab screening\nset bore-range "
      "279.5:280.5\n"
      "save-counterbores own-cuts.csv\nsave-families own-families.csv\nsave-ends own-ends.csv");
  EXPECT_EQ(now["weld"]["scf"], now["plan"]["welds"][2]["scf"]);
  for (const char* place : {"wall", "histogram"}) EXPECT_TRUE(now["places"].contains(place)) << place;
  for (const std::string list : {"cuts.csv", "families.csv", "ends.csv"})
    EXPECT_EQ(read_file(folder / ("own-" + list)), read_file(folder / list));
}

}  // namespace
}  // namespace pipefit::testing
