#include "ui/viewer_test.hpp"

namespace pipefit::testing {
namespace {

using PreviewWindow = ViewerTest;

TEST_F(PreviewWindow, AFileThatIsNotUnderstoodOpensOnceItsColumnsArePicked) {
  launch_small();
  std::string text = "Rohr;Ende;Winkel;Abstand\n";
  for (int k = 0; k < 4 * 72; ++k)
    text += fmt::format(
        "R{};{};{};{:.3f}\n", k / 144, "NS"[k / 72 % 2], k % 72 * 5,
        150 + 0.4 * std::cos(0.1745 * k) + 0.1 * std::cos(0.08727 * k * (3 + std::floor(k / 72.0))));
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

TEST_F(PreviewWindow, AFileThatIsNotUtf8OpensOnceItsEncodingIsPicked) {
  launch_small();
  succeed("sed s/P0001/Złącze/ lot.csv | iconv -f UTF-8 -t windows-1250 >polish.csv");
  const Json refused = state("try open polish.csv");
  EXPECT_EQ(refused["view"]["dialog"], "preview");
  EXPECT_THAT(refused["preview"]["fault"].get<std::string>(), HasSubstr("row 2: this is not UTF-8"));
  click("encodings");
  click("encodings windows-1250 (central Europe)");
  await("/preview/fault", nullptr);
  click("Open");
  await([](const Json& now) { return now["plan"].dump().find("Złącze") != std::string::npos; });
  // The next file is UTF-8 again.
  succeed("sed s/P0001/Rør/ lot.csv >norwegian.csv");
  EXPECT_THAT(state("open norwegian.csv")["plan"].dump(), HasSubstr("Rør"));
}

TEST_F(PreviewWindow, EachRefusalOfATallyOrOfReadingsIsSettledByAClick) {
  launch_small();
  folder.write("tally.csv", "Pipe,Length,Disposition\nP0001,40,Coated\nP0002,39,Rejected\n");
  const Json refused = state("try tally tally.csv");
  EXPECT_EQ(refused["view"]["dialog"], "preview");
  EXPECT_EQ(refused["preview"]["doubts"][0]["column"], 3);
  click("Read it");
  await("/preview/doubts/0/column", 2);
  click("Read it in feet");
  await("/preview/doubts/0/why", "has 'Coated', which is not a known status");
  click("Use such pipes");
  await("/preview/fault", nullptr);
  click("Read");
  await("/plan/held", Json::array({"P0002"}));

  // What was picked for that tally does not touch another.
  folder.write("other.csv", "Pipe,Length,Heat\nP0001,12,H1\n");
  state("tally other.csv");
  folder.write("gauge.csv", "Weld,Top,Bottom\n1,0.2,1.4\n");
  EXPECT_EQ(state("try record gauge.csv")["preview"]["doubts"].size(), 2);
  click("Read them all");
  await("/preview/fault", nullptr);
  click("Read");
  await("/plan/welds/0/measured_mm", 1.4);
}

TEST_F(PreviewWindow, ScansWithoutAUnitOpenOnceItIsPicked) {
  launch_small();
  succeed(
      R"(awk -F, -v OFS=, 'NR > 1 { for (i = 3; i <= NF; i++) $i /= 25.4 } 1' lot.csv | head -9 > inches.csv)");
  succeed("sed -i '1s/$/,QC/; 2,$s/$/,pending/' inches.csv");
  EXPECT_GT(state("try open inches.csv")["preview"]["doubts"][0]["column"], 40);
  click("Leave it unread");
  await("/preview/doubts/0/column", 3);
  click("Read it in inches");
  await("/preview/fault", nullptr);
  click("Open");
  await("/pipes", 4);
}

}  // namespace
}  // namespace pipefit::testing
