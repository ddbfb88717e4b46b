#include "ui/viewer_test.hpp"

namespace pipefit::testing {
namespace {

using PreviewWindow = ViewerTest;

TEST_F(PreviewWindow, AFileThatIsNotUnderstoodOpensOnceItsColumnsArePicked) {
  launch_small();
  std::string text = "Rohr;Ende;Winkel;Abstand\n";
  for (int k = 0; k < 4 * 72; ++k)
    text += fmt::format("R{};{};{};{:.3f}\n", k / 144, "NS"[k / 72 % 2], k % 72 * 5,
                        150 + 0.4 * std::cos(0.1745 * k));
  folder.write("rohre.csv", text);
  EXPECT_EQ(state("try open rohre.csv")["view"]["dialog"], "preview");
  click("Use the likely columns");
  await("/preview/fault", nullptr);
  EXPECT_NEAR(state()["preview"]["diameter_mm"], 300, 0.01);
  click("Open");
  await("/pipes", 2);
  // What was picked for that file does not touch the next.
  EXPECT_EQ(state("open lot.csv")["plan"]["welds"].size(), 39);
}

}  // namespace
}  // namespace pipefit::testing
