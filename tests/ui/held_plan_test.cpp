// Nothing changes a plan that the crew holds without saying what will change, and asking.

#include <set>

#include "core/random.hpp"
#include "ui/viewer_test.hpp"

namespace pipefit::testing {
namespace {

class HeldPlan : public ViewerTest {
 protected:
  void SetUp() override {
    succeed(
        "pipefit generate --pipes 16 --points 72 -o lot.csv;"
        "pipefit plan lot.csv --keep 13 --limit 0.8 --tape-diameter 323.9 --issue A -o job.pipefit");
    launch("job.pipefit");
    xdotool("mousemove 300 10");
    issued = state("select 5")["plan"];
  }

  Json issued;
};

TEST_F(HeldPlan, ATurnIsATrialUntilItIsKept) {
  xdotool("key Up key Up");
  const Json tried = state();
  EXPECT_EQ(tried["plan"], issued);
  EXPECT_FALSE(tried["unsaved"]);
  EXPECT_NEAR(
      std::abs(std::remainder(
          tried["weld"]["mark_deg"].get<double>() - issued["welds"][4]["mark_deg"].get<double>(), 360)),
      10, 1e-6);
  EXPECT_THAT(labels(), HasSubstr(fmt::format("weld 5 from {:.0f} mm to",
                                              issued["welds"][4]["tape_mm"].get<double>())));
  click("Welded up to here");
  EXPECT_THAT(state()["message"].get<std::string>(), HasSubstr("on trial"));
  click("Discard");
  EXPECT_EQ(state()["weld"]["mark_deg"], issued["welds"][4]["mark_deg"]);

  click("curve", 0.3);
  const Json scrubbed = state();
  EXPECT_EQ(scrubbed["plan"], issued);
  click("Keep");
  EXPECT_EQ(state()["plan"]["welds"][4]["mark_deg"], scrubbed["weld"]["mark_deg"]);
  xdotool("key alt+b");
  EXPECT_EQ(state()["proposal"], Json());
  xdotool("key ctrl+z");
  click("Keep the change");
  EXPECT_EQ(state()["plan"]["welds"], issued["welds"]);
}

TEST_F(HeldPlan, ADraggedLimitIsATrialAndThenAQuestion) {
  point_at("heatmap limit", 0.4);
  drag(1, -16, 0);
  EXPECT_EQ(state()["plan"], issued);
  click("Keep the limit…");
  const Json asked = await("/view/dialog", "proposal");
  EXPECT_EQ(asked["plan"], issued);
  EXPECT_THAT(asked["proposal"]["notes"][0].get<std::string>(), HasSubstr("in place of: Hi-lo limit 0.8 mm"));
  click("Keep the change");
  const Json kept = state("wait");
  EXPECT_LT(kept["plan"]["limit_mm"], 0.8);
  EXPECT_FALSE(kept["places"].contains("Keep the limit…"));
}

TEST_F(HeldPlan, ArrowsMoveInTheTableWhereReadingsAreTyped) {
  click_through({"Record welds", "row 2"});
  xdotool("key Down key Down key Up");
  EXPECT_EQ(state()["weld"]["weld"], 3);
  EXPECT_EQ(state()["proposal"], Json());
  fill_in("Readings by", "W8");
  fill_in("weld reading", "0,31");
  EXPECT_TRUE(state()["error"]);
  xdotool("type 0.31");
  xdotool("key Down");
  state("wait\nwait\nwait");
  type_and_enter("0.42");
  // Neither what is rubbed out, nor what is given up, nor two cells that are pasted as one, is a reading.
  xdotool("type 7");
  xdotool("key BackSpace");
  click_through({"row 6", "weld reading"});
  xdotool("type 7");
  xdotool("keydown Escape");
  xdotool("keyup Escape");
  succeed(R"(printf '2\t0.4\n' | xclip -selection clipboard -loops 1 >/dev/null 2>&1)");
  click("weld reading");
  for (const char* keys : {"keydown ctrl keydown v", "keyup v keyup ctrl", "keydown Return", "keyup Return"})
    xdotool(keys);
  EXPECT_THAT(state()["message"].get<std::string>(), HasSubstr("not '2 0.4'"));
  state("save job.pipefit");
  EXPECT_EQ(succeed("pipefit log job.pipefit -o log.csv >/dev/null; grep -c W8 log.csv"), "2\n");
  const Json now = state();
  for (const Json& weld : now["plan"]["welds"])
    EXPECT_EQ(weld["measured_mm"], weld["weld"] == 3 ? Json(0.31) : weld["weld"] == 4 ? Json(0.42) : Json());
}

TEST_F(HeldPlan, ACancelledIssueIssuesNothing) {
  const std::string saved = read_file(folder / "job.pipefit");
  state("turn 3");
  click_through({"Issue…", "Issue and save…", "Cancel"});
  EXPECT_EQ(state()["plan"]["revision"], "A");
  click("Issue and save…");
  type_and_enter("absent/sheet");
  const Json failed = state();
  EXPECT_EQ(failed["view"]["dialog"], "issue");
  EXPECT_TRUE(failed["error"]);
  EXPECT_EQ(failed["plan"]["revision"], "A");
  EXPECT_EQ(read_file(folder / "job.pipefit"), saved);
}

/// What a crew welds by.
Json marks_of(const Json& plan) {
  Json marks;
  for (const Json& weld : plan["welds"])
    for (const char* key : {"tag", "stalk", "fixed_pipe", "fixed_end", "loose_pipe", "loose_end", "mark_deg",
                            "tape_mm", "limit_mm"})
      marks.push_back(weld.at(key));
  return marks;
}

class HeldPlanInAStorm : public HeldPlan {
 protected:
  /// Clicks a place, or else presses a key. Only an answer to a question may change the marks.
  void deed(const std::string& name) {
    const Json before = state();
    if (const Json& places = before["places"]; places.contains(name)) {
      click(name, 0.1 + 0.1 * static_cast<double>(random.below(9)));
    } else {
      xdotool("keydown " + name);
      xdotool("keyup " + name);
    }
    const std::set<std::string> answers{"Keep", "Keep the change", "Record it", "Take this mend"};
    if (answers.contains(name) || (name == "Return" && before["view"]["dialog"] == "choices")) return;
    EXPECT_EQ(marks_of(state("wait")["plan"]), marks_of(before["plan"])) << name;
  }

  std::string any_deed() {
    const std::vector<std::string> keys{"Up",     "Down",  "b",     "alt+b", "s",      "ctrl+z",
                                        "ctrl+y", "Left",  "Right", "w",     "Escape", "Return",
                                        "Tab",    "space", "3",     "ctrl+2"};
    // These lead away from the job, or only take long.
    const std::set<std::string> avoided{"File",
                                        "View",
                                        "Help",
                                        "Race",
                                        "Live",
                                        "Lift",
                                        "Open to print",
                                        "Save…",
                                        "Save the project",
                                        "Add scans…",
                                        "Issue and save…",
                                        "…##Scans",
                                        "…##Rules"};
    std::vector<std::string> places;
    const Json now = state("wait");
    for (const auto& [name, rect] : now["places"].items())
      if (!avoided.contains(name) && !name.starts_with("maximise") && !name.ends_with("splitter"))
        places.push_back(name);
    return random.below(5) < 2 ? keys[random.below(keys.size())] : places[random.below(places.size())];
  }

  Random random{28};
};

TEST_F(HeldPlanInAStorm, NoKeyOrClickAltersAnIssuedWeldUnannounced) {
  state("ui-scale 0.6\nresize 720 440");
  // Each round begins with something that is sure to raise a question, and every other one agrees.
  const std::vector<std::vector<std::string>> openings{{"Up"},
                                                       {"curve"},
                                                       {"Rack", "rack 2"},
                                                       {"Edit rules…", "no-flip"},
                                                       {"mark"},
                                                       {"Down"},
                                                       {"Edit rules…", "Add a zone"},
                                                       {"Rack", "rack 3"}};
  for (std::size_t round = 0; round < openings.size(); ++round) {
    for (int layer = 0; layer < 3; ++layer) deed("Escape");
    state("discard\nopen job.pipefit\ndialog none\nlayout weld\ntab welds\nselect 5");
    for (const std::string& name : openings[round]) deed(name);
    const Json asked = state("wait");
    ASSERT_TRUE(asked["proposal"].is_object()) << round;
    if (round % 2 == 0)
      deed(asked["proposal"]["trial"] == true      ? "Keep"
           : asked["places"].contains("Record it") ? "Record it"
                                                   : "Keep the change");
    for (int step = 0; step < 16; ++step) deed(any_deed());
  }
  EXPECT_EQ(state()["failures"], 0);
}

}  // namespace
}  // namespace pipefit::testing
