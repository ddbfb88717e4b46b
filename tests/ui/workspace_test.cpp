// The first screen, forms, files and papers.

#include "ui/viewer_test.hpp"

namespace pipefit::testing {
namespace {

using Workspace = ViewerTest;

TEST_F(Workspace, TheFirstScreenIsSpareAndHasEachUseAtOneClick) {
  viewer.emplace(folder, "exec pipefit view --size 1600x900 --script -");
  xdotool("mousemove 600 300");
  const Json places = state()["places"];
  constexpr std::size_t recent_jobs = 3;  // A script's window recalls none.
  EXPECT_LE(places.size() + recent_jobs, 55);
  for (const char* place : {"Generate", "mark", "Compute", "Sort", "New job…", "Open…", "Tour"})
    EXPECT_TRUE(places.contains(place)) << place;
  for (const char* place : {"##reject", "Issue…", "Readings", "minimap"})
    EXPECT_FALSE(places.contains(place)) << place;
}

TEST_F(Workspace, AtTwiceTheScaleThePictureKeepsHalfOfTheWindow) {
  launch_small();
  state("ui-scale 2\nresize 1920 1080");
  for (const char* lines : {"layout string", "layout weld", "pane weld on"}) {
    const Json view = state(lines)["places"]["viewport"];
    EXPECT_GE(view[2].get<double>() * view[3].get<double>(), 1920 * 1080 / 2) << lines;
  }
  EXPECT_TRUE(state()["places"].contains("curve"));
}

TEST_F(Workspace, APlanThatIsOutOfDateIsNeitherIssuedNorPrinted) {
  launch_small();
  const Json before = state()["plan"];
  click_through({"Edit rules…", "no-flip", "Close", "Issue…"});
  EXPECT_EQ(state()["view"]["dialog"], "none");
  EXPECT_THAT(labels(), HasSubstr("The plan is out of date"));
  xdotool("key ctrl+p");
  click("Save…");
  EXPECT_EQ(state()["view"]["dialog"], "papers");
  click("Close");
  xdotool("key ctrl+q");
  click_through({"Cancel", "Take them back"});
  EXPECT_FALSE(state()["out_of_date"]);
  EXPECT_EQ(state()["plan"], before);
}

TEST_F(Workspace, WhatIsTypedCountsWhenTheKeysSaveOrQuit) {
  launch_small();
  state("save job.pipefit");
  click_through({"Edit rules…", "limit"});
  xdotool("type 0.45");
  xdotool("key ctrl+s");
  await([](const Json& now) { return now["plan"]["limit_mm"] == 0.45 && now["unsaved"] == false; });
  EXPECT_EQ(json("pipefit plan job.pipefit")["limit_mm"], 0.45);
  click("limit");
  xdotool("type 0.44");
  xdotool("key ctrl+q");
  await("/view/dialog", "unsaved");
}

TEST_F(Workspace, FilesAreNamedAsTyped) {
  succeed("mkdir home; pipefit generate --pipes 4 --points 37 -o lot.csv");
  launch("lot.csv", "env HOME=$PWD/home ");
  xdotool("mousemove 300 10");
  const auto save_as = [&](const std::string& name, const std::string& path) {
    type_and_enter(name);
    await("/message", "Saved " + (folder / path).string());
  };
  click_through({"File", "Save project as…"});
  save_as("Riser 7.2", "Riser 7.2.pipefit");
  click_through({"File", "Save project as…"});
  save_as("~/h", "home/h.pipefit");
  click_through({"File", "Save project as…"});
  click("New folder");
  type_and_enter("issued");
  click("name");
  save_as("h", "home/issued/h.pipefit");
}

TEST_F(Workspace, AnIssuedJobIsNotReadAgainFromItsScans) {
  launch_small();
  const Json issued = state("issue A\nsave job.pipefit\ndialog reading")["plan"];
  click("Read again");
  EXPECT_EQ(state()["plan"], issued);
}

TEST_F(Workspace, DroppedFilesGoWhereTheyBelong) {
  launch_small();
  folder.write("tally.csv", "pipe,length_m,status\nP0002,12,hold\n");
  folder.write("gauge.csv", "weld,hilo_mm\n1,0.25\n");
  folder.write("rules.toml", "job = \"Dropped\"\n");
  succeed(
      "pipefit generate --pipes 41 --points 200 --seed 2 -o more.csv; sed -n '1p;$p' more.csv | sed "
      "s/P0041/P0007/ > one.csv");
  EXPECT_EQ(state("drop tally.csv")["plan"]["held"], Json({"P0002"}));
  EXPECT_THAT(state("drop rules.toml")["title"].get<std::string>(), HasSubstr("Dropped"));
  EXPECT_EQ(state("drop one.csv")["view"]["dialog"], "dropped");
  click("This job's");
  EXPECT_THAT(state()["message"].get<std::string>(), HasSubstr("P0007 S"));
  EXPECT_EQ(state("drop gauge.csv")["plan"]["welds"][0]["measured_mm"], 0.25);
}

TEST_F(Workspace, AFolderNamesItsJobAndOffersItsProject) {
  succeed("mkdir yard; pipefit generate --pipes 4 --points 37 -o yard/scans.csv");
  launch("yard/");
  EXPECT_EQ(state()["title"], "yard - pipefit");
  succeed("pipefit plan yard --issue A -o yard/riser.pipefit");
  state("open yard");
  click("Open the project");
  await("/title", "riser, revision A - pipefit");
}

TEST_F(Workspace, ThePreviewIsThePageThatIsSavedAndOpened) {
  succeed(
      R"(mkdir bin; printf '#!/bin/sh\ncp "$1" copy; mv copy opened.pdf\n' > bin/xdg-open; chmod +x bin/xdg-open
      pipefit generate --pipes 12 --points 37 -o lot.csv; pipefit plan lot.csv -o job.pipefit)");
  launch("job.pipefit", "env PATH=$PWD/bin:$PATH XDG_CACHE_HOME=$PWD/cache ");
  const Json page = state("paper sheet 2\nwait")["places"]["page"];
  const Image screen = screenshot();
  click("Open to print");
  await([&](const Json&) { return std::filesystem::exists(folder / "opened.pdf"); });
  // How far the ink in squares of the screen's page is from that in the paper's.
  const auto distance_from = [&](int number) {
    succeed(fmt::format("pdftoppm -png -singlefile -f {} -scale-to-x {} -scale-to-y -1 opened.pdf page",
                        number, page[2].get<int>()));
    const Image paper(folder / "page.png");
    constexpr int side = 24, rows = 20;
    int distance = 0;
    for (int square = 0; square < paper.width / side * rows; ++square) {
      int more = 0;
      for (int at = 0; at < side * side; ++at) {
        const int x = square / rows * side + at % side, y = square % rows * side + at / side;
        more += paper.at(x, y, 1) - screen.at(page[0].get<int>() + x, page[1].get<int>() + y, 1);
      }
      distance += std::abs(more);
    }
    return distance;
  };
  EXPECT_LT(4 * distance_from(2), distance_from(1));
}

TEST_F(Workspace, OneCursorRunsThroughThePlotsAndThePipe) {
  launch_small();
  point_at("curve", 0.25);
  EXPECT_THAT(labels(), ::testing::AllOf(HasSubstr(" mm at 90°\n"), HasSubstr("\nat 90°\n")));
}

TEST_F(Workspace, TheEndIsSeenFromOutsideThePipes) {
  launch_small();
  for (const char* lines :
       {"select 5\njoint closed\nlook end", "layout string\nselect 12\nframe\nlook end"}) {
    viewer->send(std::string(lines) + "\npick 0.95 0.9");
    EXPECT_FALSE(Json::parse(viewer->read_until('\n'))["hit"]) << lines;
  }
}

}  // namespace
}  // namespace pipefit::testing
