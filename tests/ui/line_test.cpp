#include "ui/viewer_test.hpp"

namespace pipefit::testing {
namespace {

class LineWindow : public ViewerTest {
 protected:
  void SetUp() override {
    launch_small();
    issued = state("set keep 30\nset limit 0.6\nsort\nissue A\nwelded 5\nselect 12");
  }

  Json issued;
};

TEST_F(LineWindow, RejectOffersChoicesAndThenShowsWhatChanged) {
  EXPECT_THAT(issued["title"].get<std::string>(), HasSubstr("revision A - "));
  click("##reject");
  const Json offered = await("/view/dialog", "choices");
  EXPECT_EQ(offered["plan"], issued["plan"]);
  click("choice 2");
  click("why");
  type_and_enter("dent");
  const Json mended = await("/view/dialog", "changes");
  EXPECT_EQ(mended["plan"]["rejected"], Json({issued["plan"]["welds"][11]["loose_pipe"]}));
  EXPECT_EQ(mended["plan"]["changes"], offered["choices"][1]["changes"]);
  EXPECT_THAT(mended["title"].get<std::string>(), HasSubstr("revision A + "));
  click("Close");
  state("tab history\nwait");  // Its columns find their widths in the first frame.
  click("restore " + mended["plan"]["rejected"][0].get<std::string>());
  await("/plan/rejected", Json::array());
}

TEST_F(LineWindow, APipeOnTheRackIsTakenInstead) {
  state("select 6\ntab rack");
  click("rack 2");
  EXPECT_EQ(await("/view/dialog", "proposal")["plan"], issued["plan"]);
  click("Record it");
  const Json taken =
      await([&](const Json& now) { return now["plan"]["welds"][5] != issued["plan"]["welds"][5]; });

  for (int at = 0; at < 5; ++at) EXPECT_EQ(taken["plan"]["welds"][at], issued["plan"]["welds"][at]);
}

TEST_F(LineWindow, ATypedReadingAndARevisionOutliveUndoAndAKill) {
  state("tab table\nwait");
  click("weld reading");
  type_and_enter("0.25");
  await("/plan/welds/11/measured_mm", 0.25);
  const Json undone = state("undo\ntry undo");
  EXPECT_EQ(std::ranges::count_if(
                undone["plan"]["welds"],
                [](const Json& weld) { return weld["made"] == true && weld["measured_mm"] == 0.25; }),
            1);
  EXPECT_EQ(undone["plan"]["revision"], "A");
  viewer.reset();
  launch();
  EXPECT_EQ(state("recover")["plan"], undone["plan"]);
}

}  // namespace
}  // namespace pipefit::testing
