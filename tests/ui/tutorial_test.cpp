// The tutorial's job with the mouse and plain typing. Lines of script only read the state.

#include "ui/viewer_test.hpp"

namespace pipefit::testing {
namespace {

class TutorialWindow : public ViewerTest {
 protected:
  void SetUp() override {
    succeed("cp " + source_path("assets/sample") + "/* .; mkdir delivery; mv first.csv delivery");
  }

  void plan_and_issue() {
    click_through({"New job…", "file delivery", "Open this folder", "…##Scans", "Read a tally…", "Up",
                   "file tally.csv", "Open"});
    click("Edit rules…");
    fill_in("job", "Riser 7");
    for (const auto& [name, text] : {std::pair{"limit", "0.6"},
                                     {"stalk-length", "100"},
                                     {"reach", "8"},
                                     {"min-wall", "18"},
                                     {"start-with", "280mm"}})
      fill_in(name, text);
    click_through({"counterbore", "Add a zone"});
    for (const auto& [name, text] :
         {std::pair{"zones 1 to", "6"}, {"zones 1 limit", "0.4"}, {"zones 1 name", "hang-off"}})
      fill_in(name, text);
    click_through({"Sort and close", "Add scans…", "file second.csv", "Open"});
    await("/pipes", 31);
    click("Edit rules…");
    fill_in("length", "320");
    click_through({"Sort and close", "Add scans…", "file machined.csv", "Open", "Issue…", "Issue and save…",
                   "Issue", "Papers…", "Close"});
  }

  void find(const std::string& what) {
    click_through({"Edit", "Find a pipe or a weld…"});
    type_and_enter(what);
  }

  void weld_up_to(const std::string& tag) {
    find(tag);
    click("Welded up to here");
    await("/plan/welded", std::stoi(tag));
  }

  /// Without the folders of its files, which the window names in full.
  Json record(const std::string& command) {
    std::string text = json(command).dump();
    const std::string own = (folder / "").string();
    for (std::size_t at = text.find(own); at != std::string::npos; at = text.find(own))
      text.erase(at, own.size());
    return Json::parse(text);
  }
};

TEST_F(TutorialWindow, GivesTheProjectOfTheCommandLine) {
  launch();
  plan_and_issue();
  click_through({"…##Line", "Add a file of readings…", "file gauge.csv", "Open"});
  weld_up_to("10");
  find("P0013");
  click("##reject");
  fill_in("why", "bevel damage");
  click_through({"Issue and save…", "Issue", "Papers…", "Changes", "Save…", "Save", "Close"});
  weld_up_to("27A");
  click_through({"File", "Save project", "Hand-over log…", "Save…", "Save"});
  await("/message", "Saved " + (folder / "Riser 7 log.pdf").string());
  EXPECT_EQ(state()["refusals"], 0);

  succeed(R"(set -e; pipefit plan delivery --spec riser.toml -o job.pipefit
      pipefit plan job.pipefit second.csv --length 320 -o job.pipefit
      for step in 'remeasure machined.csv' 'issue A' 'save A.pdf' \
          'record gauge.csv' 'welded 10' 'reject P0013 bevel damage' 'issue B' 'save B.pdf' \
          'changes changes.pdf' 'welded 27A'; do pipefit job job.pipefit $step; done)");
  for (const std::string command : {"pipefit plan ", "pipefit log "})
    EXPECT_EQ(Json::diff(record(command + "job.pipefit"), record(command + "'Riser 7.pipefit'")),
              Json::array())
        << command;
  const auto text_of = [&](const std::string& pdf) {
    return succeed("pdftotext -raw '" + pdf + "' - | grep -v printed");
  };
  EXPECT_EQ(text_of("Riser 7 sheet A.pdf"), text_of("A.pdf"));
  EXPECT_EQ(text_of("Riser 7 sheet B.pdf"), text_of("B.pdf"));
  EXPECT_EQ(text_of("Riser 7 changes B.pdf"), text_of("changes.pdf"));
  EXPECT_THAT(text_of("Riser 7 log.pdf"), HasSubstr("bevel damage"));

  click_through({"Close", "Lift"});

  click("raise", 0.1);
  const Json lift = await([](const Json& now) {
    return !now["lift"].is_null() && now["lift"]["supports"].back()["kind"] == "hook";
  })["lift"];
  click_through({"File", "Save project"});
  await("/unsaved", false);
  EXPECT_EQ(json("pipefit lift 'Riser 7.pipefit'")["supports"], lift["supports"]);
}

}  // namespace
}  // namespace pipefit::testing
