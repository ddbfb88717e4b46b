#include <fmt/format.h>

#include "support/program_test.hpp"
#include "support/scan_text.hpp"

namespace pipefit::testing {
namespace {

using Files = WithSmallLot;

TEST_F(Files, PlansLogsAndInspectionsAreWrittenAsWorkbooks) {
  succeed("pipefit plan lot.csv -o job.pipefit -o plan.xlsx; pipefit log job.pipefit -o log.xlsx");
  const Json ends = json("pipefit inspect lot.csv -o ends.csv -o ends.xlsx")["ends"];
  for (const char* book : {"plan.xlsx", "log.xlsx", "ends.xlsx"})
    EXPECT_TRUE(read_file(folder / book).starts_with("PK")) << book;
  EXPECT_THAT(read_file(folder / "ends.csv"),
              HasSubstr(fmt::format("\nP0001,N,{:.5f},", ends[0]["diameter_mm"].get<double>())));
  expect_refusal("pipefit record job.pipefit plan.xlsx", 2, {"no readings"});
  expect_refusal("pipefit inspect lot.csv -o lot.csv", 2, {"is an input"});
}

TEST_F(Files, WarningsComeBeforeAnyWordOfProof) {
  const std::string report = succeed("pipefit plan lot.csv --units m -o job.pipefit -o sheet.pdf");
  ASSERT_THAT(report, HasSubstr("Proved"));
  EXPECT_LT(report.find("Warning: the bores measure"), report.find("Proved"));
  const std::string sheet = succeed("pdftotext sheet.pdf -");
  EXPECT_LT(sheet.find("the bores measure"), sheet.find("optimal"));
  EXPECT_THAT(json("pipefit plan job.pipefit")["lot_warnings"].dump(), HasSubstr("the bores measure"));
}

TEST_F(Files, ALaterDeliveryWithTheSameHeaderIsReadAsTheFirstWas) {
  const auto write = [&](const std::string& name, const std::string& header,
                         std::initializer_list<int> pipes) {
    std::string text = header;
    for (const int pipe : pipes)
      for (int k = 0; k < 48; ++k)
        text +=
            fmt::format("P{},{},{},99,{}\n", pipe, "NS"[k / 24], k % 24 * 15, 150 + 0.01 * (k * pipe % 7));
    folder.write(name, text);
  };
  write("first.csv", "pipe,end,angle,radius,Fit\n", {1, 2});
  write("second.csv", "pipe,end,angle,radius,Fit\n", {3});
  write("third.csv", "pipe,end,angle,radius,Quality\n", {4});
  succeed("pipefit plan first.csv --columns radius=5 -o job.pipefit");
  const Json later = json("pipefit inspect job.pipefit second.csv third.csv");
  EXPECT_NEAR(later["ends"][4]["diameter_mm"], 300, 0.2);
  EXPECT_NEAR(later["ends"][6]["diameter_mm"], 198, 0.2);
  EXPECT_EQ(later["columns"][0]["files"], 2);
  EXPECT_EQ(later["columns"][0]["ignored"][0]["name"], "radius");
}

TEST_F(Files, TheProjectRemembersHowItsTallyIsRead) {
  const auto send = [&](const std::string& rows) {
    folder.write("tally.csv", "Pipe,Length,Disposition\n" + rows);
  };
  const auto held = [&](const std::string& options) {
    return json("pipefit plan job.pipefit --tally tally.csv -o job.pipefit " + options)["held"];
  };
  send("P0001,40,Coated\nP0002,39,Rejected\n");
  expect_refusal("pipefit plan lot.csv --tally tally.csv", 2, {"--columns status=Disposition"});
  succeed(
      "pipefit plan lot.csv --tally tally.csv --columns status=Disposition --columns length=Length:ft "
      "--status-ok Coated -o job.pipefit");
  send("P0001,40,coated\nP0002,39,Coated\nP0003,20,Bent\n");
  expect_refusal("pipefit plan job.pipefit --tally tally.csv", 2, {"'Bent'", "--status-hold Bent"});
  EXPECT_EQ(held("--status-hold Bent"), Json::array({"P0003"}));
  succeed("pipefit plan job.pipefit --status-ok Painted -o job.pipefit");
  send("P0001,40,Coated\nP0003,20,Painted\nP0004,40,Bent\n");
  EXPECT_EQ(held(""), Json::array({"P0004"}));
  EXPECT_THAT(succeed("pipefit log job.pipefit -o log.csv >/dev/null; cat log.csv"), HasSubstr("12.192"));
  succeed("mkdir yard; cp lot.csv tally.csv yard");
  expect_refusal("pipefit plan yard", 2, {"looks like the tally"});
}

TEST_F(Files, ALaterEndFacesAsThoseOfOneFrameDidOrIsAskedAbout) {
  const auto ring = [](const char* end, int variety, int z) {
    std::string rows;
    for (int angle = 0; angle < 360; angle += 5)
      rows += fmt::format("{},{},{},{}\n", end, lopsided(angle, variety) * std::cos(radians(angle)),
                          lopsided(angle, variety) * std::sin(radians(angle)), z);
    return rows;
  };
  const std::string header = "pipe,end,x,y,z\n", first = header + ring("A,N", 0, 12'000) + ring("A,S", 1, 0);
  folder.write("alike.csv", first + ring("B,N", 2, 12'000) + ring("B,S", 3, 0));
  folder.write("mixed.csv", first + ring("B,N", 2, 0) + ring("B,S", 3, 12'000));
  folder.write("again.csv", header + ring("A,S", 4, 0));
  succeed("pipefit plan alike.csv -o alike.pipefit; pipefit plan mixed.csv -o mixed.pipefit");
  EXPECT_EQ(json("pipefit plan alike.pipefit again.csv")["welds"],
            json("pipefit plan alike.pipefit again.csv --clockwise south")["welds"]);
  expect_refusal("pipefit plan mixed.pipefit again.csv", 2, {"faced both ways", "--clockwise both"});
  succeed("pipefit plan mixed.pipefit again.csv --clockwise both");
}

TEST_F(Files, LaterScansAndTalliesRemoveNoMetalEither) {
  const auto scan = [&](const std::string& file, std::initializer_list<const char*> ends, int points,
                        int variety, double bead) {
    std::string text = wide_header(points);
    for (const char* end : ends) {
      ++variety;
      text += wide_row(end, points,
                       [&](double a) { return lopsided(a, variety) - (a == 92 && *end == 'A' ? bead : 0); });
    }
    folder.write(file, text);
  };
  scan("first.csv", {"A,N", "B,N", "B,S"}, 180, 0, 1.5);
  scan("other.csv", {"A,S"}, 180, 3, 0);
  const auto shape = [&](const std::string& inputs) {
    return json("pipefit inspect " + inputs)["ends"][0]["out_of_roundness_mm"].get<double>();
  };
  succeed("pipefit plan first.csv other.csv -o job.pipefit");
  folder.write("tally.csv", "pipe,seam\nA,90\n");
  succeed("pipefit plan job.pipefit --tally tally.csv -o seamed.pipefit");
  EXPECT_GT(shape("seamed.pipefit"), shape("first.csv other.csv") + 0.5);

  scan("fine.csv", {"A,N"}, 720, 7, 0.45);
  succeed(
      "pipefit generate --pipes 2 --points 72 -o two.csv; pipefit plan two.csv -o two.pipefit; sed -i "
      "s/^A,/P0001,/ fine.csv");
  expect_refusal("pipefit plan two.pipefit fine.csv", 2, {"72 points hide 0.4", "--scan-error"});
  succeed("pipefit plan two.pipefit fine.csv --scan-error 0.5");
}

using Encodings = WithSmallLot;

TEST_F(Encodings, OneOptionServesScansTalliesZonesAndReadings) {
  folder.write("tally.csv",
               "pipe,length\nZ\xB3\xB9"
               "cze,11.5\n");
  folder.write("zones.csv", "Strefy \xB3\nfrom,to,limit\n1,2,0.9\n");
  folder.write("gauge.csv", "weld,hilo,welder\n1,0.25,Pawe\xB3\n");
  succeed("sed s/P0001/Złącze/ lot.csv >utf8.csv && iconv -f UTF-8 -t windows-1250 utf8.csv >scans.csv");
  succeed("pipefit plan utf8.csv -o job.pipefit && pipefit plan job.pipefit --welded 1 -o job.pipefit");
  for (const auto& [command, place, sign] :
       {std::tuple<std::string, std::string, std::string>{"plan scans.csv", "scans.csv, row 2", "Złącze"},
        {"plan job.pipefit --tally tally.csv", "tally.csv, row 2", "365.3"},
        {"plan job.pipefit --zones zones.csv", "zones.csv, row 1", "\"limit_mm\": 0.9"},
        {"record job.pipefit gauge.csv -o read.pipefit", "gauge.csv, row 2", "\"measured_mm\": 0.25"}}) {
    expect_refusal("pipefit " + command, 2, {place, "--encoding"});
    EXPECT_THAT(succeed("pipefit " + command + " --encoding windows-1250 --json"), HasSubstr(sign))
        << command;
  }
  EXPECT_THAT(succeed("pipefit log read.pipefit --json"), HasSubstr("Paweł"));
}

}  // namespace
}  // namespace pipefit::testing
