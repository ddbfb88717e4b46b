// Tallies, readings and zones that could be misread. Each refusal's advice is followed to the right value.

#include <gmock/gmock.h>

#include "io/scan/readings_file.hpp"
#include "io/scan/tally.hpp"
#include "io/scan/zone_file.hpp"
#include "support/advice.hpp"

namespace pipefit::testing {
namespace {

using ::testing::DoubleNear;
using ::testing::ElementsAre;
using ::testing::FloatNear;
using Deeds = std::initializer_list<std::string>;

/// The pipes A and B.
std::vector<SurveyedPipe> pipes_by(const std::string& tally, Deeds deeds = {}, ScanOptions given = {}) {
  SCOPED_TRACE(tally);
  const TempDir folder;
  given.tally = folder.write("tally.csv", tally);
  return after_advice([](const ScanOptions& options) { return survey_of(wide_lot(12), options).pipes; },
                      deeds, given);
}

void expect_only_b_held(const std::string& tally, Deeds deeds = {}) {
  const std::vector<SurveyedPipe> pipes = pipes_by(tally, deeds);
  EXPECT_FALSE(pipes[0].is_on_hold) << tally;
  EXPECT_TRUE(pipes[1].is_on_hold) << tally;
}

std::vector<float> readings_in(const std::string& text, Deeds deeds = {}) {
  SCOPED_TRACE(text);
  const TempDir folder;
  const auto read = [&](const ScanOptions& options) {
    return read_readings(folder.write("r.csv", text), options);
  };
  std::vector<float> values;
  for (const WrittenReading& reading : after_advice(read, deeds).readings) values.push_back(reading.hilo_mm);
  return values;
}

TEST(UnreadColumns, AStatusStopsTheReadByItsNameOrItsCells) {
  for (const char* name : {"Disposition", "Inspection Status", "QAResult", "Befund", "Kolumna", "Remarks"})
    expect_only_b_held(fmt::format("pipe,length,{}\nA,12,Accepted\nB,12,Rejected\n", name), {"to read it"});
  expect_only_b_held("pipe,length,,x\nA,12,OK,\nB,12,HOLD,\n", {"to read it"});
  expect_only_b_held("pipe,Disposition\nA,\nB,Scrap\n", {"to read it"});
  expect_only_b_held("pipe,length,Rejected\nA,12,N\nB,12,Y\n", {"to read it"});
  expect_only_b_held("pipe,length,On hold?\nA,12,\nB,12,yes\n", {"to read it"});
  expect_only_b_held("pipe,length,Accepted\nA,12,yes\nB,12,\n", {"to read it"});
  expect_only_b_held("pipe,length,UT\nA,12,good\nB,12,lamination\n", {"to read it", "to hold them"});
  expect_only_b_held("pipe,length,status,Final\nA,12,OK,\nB,12,OK,Quarantined\n", {"to read it"});
  expect_only_b_held("pipe,length,QC passed\nA,12,Yes\nB,12,\n", {"to read it"});
  expect_only_b_held("pipe,length,X\nA,12,ACC\nB,12,REJ\n", {"to read it"});
  expect_only_b_held("pipe,length,Damage\nA,12,\nB,12,bevel dent\n", {"to read it", "to hold them"});
  expect_only_b_held("pipe,Status,QC Status\nA,Received,OK\nB,Received,Rejected\n", {"to read them all"});
  EXPECT_FALSE(
      pipes_by("pipe,length,Old status\nA,12,OK\nB,12,Hold\n", {"to leave it unread"})[1].is_on_hold);
  // Choosing one status does not silence a hold in the other.
  EXPECT_TRUE(
      pipes_by("pipe,Status,QC Status\nA,OK,OK\nB,OK,Rejected\n", {"to read it"}, {.columns = "status=2"})[1]
          .is_on_hold);
}

TEST(UnreadColumns, AHoldFarDownTheFileIsSeen) {
  std::string tally = "pipe,length,X\n";
  for (int row = 0; row < 45'000; ++row) tally += fmt::format("{:090},12,\n", row + 1);
  expect_only_b_held(tally + "A,12,\nB,12,Rejected\n", {"to read it"});
}

TEST(UnreadColumns, ThoseOfNoConsequenceStaySilent) {
  const auto pipes = pipes_by(
      "Item,Pipe,Length,PO,Remarks,Weight (t),Grade,Coating,Seam type,Delivery condition,QC "
      "Inspector,Inspection date,Time,"
      "Bevel,Cumulative length,Release note no,Unit weight,Location\n"
      "1,A,12.1,4500123,hold point "
      "witnessed,5.21,X65,3LPE,SAWL,QT,JS,2026-05-04,10:30,30°,12.1,RN-7,163.2,In\n"
      "2,B,11.9,4500123,not rejected after "
      "all,5.14,X65,concrete,SAWL,M,JS,2026-05-04,11:15,30°,24.0,RN-7,163.2,In\n");
  EXPECT_EQ(pipes[1].length_m, 11.9);
  EXPECT_FALSE(pipes[0].is_on_hold || pipes[1].is_on_hold);
  EXPECT_THAT(
      readings_in("Weld,Hi-Lo,Root gap,Limit,Heat input,Result,Remarks\n1,0.3,1.5,0.8,1.2,Pass,redone\n"),
      ElementsAre(0.3F));
}

TEST(UnreadColumns, ASeamIsReadInItsUnitOrStopsTheRead) {
  const auto expect_seams = [](const std::string& column, const char* a, const char* b, Deeds deeds = {}) {
    const auto pipes = pipes_by(fmt::format("pipe,length,{}\nA,12,{}\nB,12,{}\n", column, a, b), deeds);
    EXPECT_THAT((std::array{pipes[0].seam_deg.value_or(-1), pipes[1].seam_deg.value_or(-1)}),
                ElementsAre(DoubleNear(270, 0.01), DoubleNear(45, 0.01)))
        << column;
  };
  expect_seams("\"Seam Position\n[hh:mm]\"", "03:00", "10:30");
  expect_seams("Seam (o'clock)", "3", "10.5");
  expect_seams("Seam [rad]", "4.7124", "0.7854");
  expect_seams("LS orientation", "270", "45", {"to read it"});
  expect_seams("Seam (deg CW)", "90", "315°", {"to read it"});
  expect_seams("Seam South", "9:00", "1:30", {"to read it"});
  expect_seams("Seam clock", "3.00", "10.30");
  expect_seams("Naht", "3:00", "10:30", {"to read it"});
  expect_seams("Where", "270°", "45°", {"to read it"});
  expect_seams("Seam", "3", "10.5", {"to read hours"});
  expect_seams("Seam", "0.125", "0.4375", {"to read a spreadsheet"});
  expect_words(error_of([] { pipes_by("pipe,Seam (mm)\nA,250\nB,90\n", {"to read it"}); }),
               {"holds lengths"});
}

TEST(Tally, LengthsKeepTheirUnitOrStopTheRead) {
  const auto expect_length = [](const std::string& tally, Deeds deeds = {}, const std::string& columns = "") {
    EXPECT_NEAR(pipes_by(tally, deeds, {.columns = columns})[0].length_m.value_or(0), 12.1158, 1e-4) << tally;
  };
  expect_length("pipe,length\nA,39.75\nB,40.1\n", {"to read it in feet"});
  expect_length("pipe,length\nA,12115.8\nB,11900\n", {"to read it in millimetres"});
  expect_length("All lengths in feet\npipe,length\nA,39.75\n");
  expect_length("All dimensions in mm\npipe,length,od\nA,12.1158,323.9\n");
  expect_length("OD and wall in inches\npipe,length\nA,12.1158\n");
  expect_length("Lengths in feet; OD in inches\npipe,length,od\nA,39.75,12.75\n");
  expect_length("pipe,length\nB,20\nC,20\nA,39.75\n# all lengths in ft\n");
  expect_length("pipe,length,Size,Unit\nA,12.1158,12.75,in\n", {"to leave it unread"});
  expect_length("pipe,length,UoM\nA,39.75,ft\nB,12,m\n");
  expect_length("pipe,length,Maß\nA,39.75,ft\nB,19,ft\n", {"to read it"});
  expect_length("Pipe,Length,\n,ft,in\nA,39,9\nB,38,11\n");
  expect_length("Pipe,Length (ft),Length (in)\nA,39,9\n");
  expect_length("Pipe,Heat,Feet,Inches\nA,H1,39,9\nB,H1,38,11\n", {"to read it"});
  expect_length("pipe;length\nA;39'-9\"\nB;38' 6 1/2\"\n");
  expect_length("pipe,Length (yd)\nA,13.25\n");
  expect_length("pipe,Length (m),Measured length (m)\nA,12.2,12.1158\n", {"to read this one$"});
  expect_length("pipe,heat,Actual\nA,H1,12.1158\nB,H1,11.9\n", {"to read it"});
  expect_length("pipe,length,Length as cut\nA,12.2,12.1158\n", {"to read it"});
  expect_length("Joint,Joint,Running\nno.,Length,Length\n,[m],[m]\nB,12,12\nA,12.1158,24.1158\n");
  expect_length(
      "J. no.,J. len "
      "[ft],dist.,event\n,,-20,Support\n,,-12,Valve\nA,39.75,0,Weld\nB,20,40,Weld\nC,20,60,Weld\n",
      {}, "joint=1,length=2");
  expect_words(error_of([] { pipes_by("pipe,length\nC,12\nD,12\nA,12\nB,39.75\n"); }),
               {"row 5", "39.75 m is not plausible"});
  expect_words(error_of([] { pipes_by("pipe,Length (m),Unit\nA,12,ft\n"); }), {"'ft'", "contradicts"});
  expect_words(error_of([] { pipes_by("pipe,Length (m)\nA,12\n", {}, {.columns = "length=2:ft"}); }),
               {"contradicts"});
  expect_length("pipe,length,unit\nA,12.1158,rods\n", {"to leave it unread"});

  const auto sized = pipes_by("pipe,OD,WT\nA,12.75,0.5\n", {"to read it in inches", "to read it in inches"});
  EXPECT_NEAR(*sized[0].outside_mm, 323.85, 1e-9);
  EXPECT_NEAR(*sized[0].wall_mm, 12.7, 1e-9);
}

TEST(Tally, NoHoldIsLostToItsLayout) {
  expect_only_b_held("Joint,Length,Status,Joint.1,Length.1,Status.1\nA,12,OK,B,12,HOLD\n");
  expect_only_b_held("Joint,Length (m),Status,,Joint,Length (m),Status\nA,12,OK,,B,12,HOLD\nC,12,OK\n");
  expect_only_b_held("Pipe,Length,Status\nA,12,OK\nB,,Rejected\n");
  expect_only_b_held("Pipe,Rack\nA,R1\nB,Quarantine\n");
  for (const char* tally :
       {"pipe,length\nA,12\n\nREJECTED PIPES\nB,12\n", "Quarantine list\npipe,length\nB,12\n",
        "pipe,length,status\nA,12,\nB (rejected),12,\n"}) {
    expect_words(error_of([&] { pipes_by(tally); }), {"may hold pipes", "--columns status=none"});
    EXPECT_EQ(pipes_by(tally, {}, {.columns = "status=none"}).size(), 2);
  }
  expect_words(error_of([] { pipes_by("pipe,status\nA,OK\nB,OK\n,Rejected\n"); }),
               {"row 4", "names no pipe"});
  expect_words(error_of([] { pipes_by("pipe,status\nA,OK\nb,Rejected\n"); }), {"'b'", "'B'"});
}

TEST(Tally, AStatusThatIsNotKnownPutsNoPipeInUse) {
  for (const char* word : {"Zurückgestellt", "Not accepted", "awaiting NDT", "?", "OK?", "✗"})
    expect_only_b_held(fmt::format("pipe,status\nA,OK\nB,{}\n", word), {"to hold them"});
  for (const char* word : {"Failed UT", "NCR 14", "Hold lifted pending NDT", "No hold; damaged"})
    expect_only_b_held(fmt::format("pipe,status\nA,OK\nB,{}\n", word));
  expect_only_b_held("pipe,status\nA,Strung out\nB,Hold\n", {"to use such pipes"});
  EXPECT_FALSE(pipes_by("pipe,status\nA,COATED\n", {}, {.status_ok = {"coated"}})[0].is_on_hold);
}

TEST(ReadingsFiles, EveryReadingOfARowCounts) {
  for (const char* header :
       {"Weld,Hi-Lo,Hi-Lo,Hi-Lo,Hi-Lo", "Weld,Hi-Lo 1,Hi-Lo 2,Hi-Lo 3,Hi-Lo 4",
        "Weld,HiLo (mm),HiLo (mm).1,HiLo (mm).2,HiLo (mm).3", "Weld,12:00,3:00,6:00,9:00",
        "Weld,Hi-Lo 0°,Hi-Lo 90°,Hi-Lo 180°,Hi-Lo 270°", "Weld,Hi-Lo,Hi-Lo,Hi-Lo,Hi-Lo\nWeld,12,3,6,9",
        "Weld,Hi-Lo,Hi-Lo,Hi-Lo,Hi-Lo\nWeld,Top,Right,Bottom,Left"})
    EXPECT_THAT(readings_in(header + std::string("\n1,0.2,0.3,1.4,\n")), ElementsAre(0.2F, 0.3F, 1.4F));
  for (const char* header : {"Weld,Top,Right,Bottom,Left", "Weld,Hi-Lo,,,", "Weld,Hi-Lo,,,\n,12,3,6,9",
                             "Weld,Hi-Lo,Hi-Lo ID,Mismatch,Q4"})
    EXPECT_THAT(readings_in(header + std::string("\n1,0.2,0.3,1.4,0.1\n"), {"to read them all"}),
                ElementsAre(0.2F, 0.3F, 1.4F, 0.1F));
  EXPECT_THAT(readings_in("Weld,Hi-Lo,Hi-Lo (in)\n1,0.2,0.1\n", {"to read them all"}),
              ElementsAre(0.2F, 2.54F));
  EXPECT_THAT(readings_in("Weld,Hi-Lo,Recheck\n1,0,2\n", {"to read it"}), ElementsAre(0, 2));
  expect_words(error_of([] { readings_in("Weld,Hi-Lo\n1,0.2/1.4\n"); }), {"'0.2/1.4'", "not a number"});
  EXPECT_THAT(readings_in("Weld,Hi-Lo,Measured\n1,0.2,1.4\n", {"to read this one$"}), ElementsAre(1.4F));
  const TempDir folder;
  const auto readings =
      read_readings(folder.write("r.csv", "Weld,Hi-Lo,Weld,Hi-Lo\n1,0.2,2,1.4\n"), {}).readings;
  EXPECT_EQ(readings.at(1).weld, "2");
  EXPECT_EQ(
      read_readings(folder.write("r.csv", "Weld,12:00,3 o'clock\n1,0.2,1.4\n"), {}).readings.at(1).at_deg,
      270);
}

TEST(ReadingsFiles, TheirUnitIsKeptOrStopsTheRead) {
  const auto sixteenth = ElementsAre(FloatNear(1.58F, 0.01F));
  for (const char* text :
       {"Weld,Hi-Lo,Unit\n1,0.062,in\n", "Units: inch\nWeld,Hi-Lo\n1,0.062\n", "Weld,Hi-Lo\n,in\n1,0.062\n",
        "Weld;Hi-Lo\n1;1/16\"\n", "Weld,Hi-Lo (1/32 in)\n1,2\n", "Weld,Hi-Lo [thou]\n1,62\n",
        "Weld,Hi-Lo (32nds)\n1,2\n", "Weld,Hi-Lo (0.01 mm)\n1,158\n"})
    EXPECT_THAT(readings_in(text), sixteenth) << text;
  for (const char* text : {"Weld,Hi-Lo\n1,0.062\n", "Weld,Hi-Lo\n1,1/16\n"})
    EXPECT_THAT(readings_in(text, {"to read it in inches"}), sixteenth);
  EXPECT_THAT(readings_in("Weld,Hi-Lo\n1,0.125\n2,0.094\n", {"to read it in inches"}),
              ElementsAre(3.175F, FloatNear(2.39F, 0.01F)));
  EXPECT_THAT(readings_in("Weld,Hi-Lo\n1,1580\n", {"to read it in microns"}), sixteenth);
  EXPECT_THAT(readings_in("Weld,Hi-Lo\n1,0.055\n", {"to read it in millimetres"}), ElementsAre(0.055F));
  EXPECT_THAT(readings_in("Tape positions in cm\nWeld,Hi-Lo\n1,0.05\n"), ElementsAre(0.05F));
}

TEST(Zones, KeepAStatedUnitOrStopTheRead) {
  const auto zone_in = [](const std::string& text, Deeds deeds = {}) {
    const TempDir folder;
    const Zone zone =
        after_advice(
            [&](const ScanOptions& options) { return read_zones(folder.write("z.csv", text), options); },
            deeds)
            .at(0);
    return fmt::format("{}:{}", zone.span(), zone.limit_mm);
  };
  for (const char* text :
       {"From,To,Limit\nkm,km,mm\n1,2,0.508\n", "From (km),To (km),Limit\n1,2,0.508\n",
        "from,to,limit\n1 km,2 km,0.02 in\n", "from,to,unit,limit\n1,2,km,0.508\n",
        "Places in km\nfrom,to,limit\n1,2,0.508\n", "from_m,to_m,limit,unit\n1000,2000,0.02,in\n"})
    EXPECT_EQ(zone_in(text), "1000m-2000m:0.508") << text;
  EXPECT_EQ(zone_in("Water depths in metres\nfrom,to,limit\n1,2,0.5\n"), "1-2:0.5");
  EXPECT_EQ(zone_in("from,to,limit\n1,2,0.02\n", {"to read it in inches"}), "1-2:0.508");
  EXPECT_EQ(zone_in("from,to,limit,Revised limit\n1,2,1,0.5\n", {"to read it"}), "1-2:0.5");
}

}  // namespace
}  // namespace pipefit::testing
