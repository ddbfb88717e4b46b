// Files as their owners save them.

#include "io/export/inspection.hpp"
#include "io/scan/preview.hpp"
#include "support/scan_text.hpp"

namespace pipefit::testing {
namespace {

constexpr int points = 72;

double radius_of(int end, double angle) {
  return std::round(lopsided(angle, end) * 1e3) / 1e3;
}

/// `format` gets the pipe, the end, the angle, the radius, and the radius less 140 in µm.
std::string rows_of(int end, const std::string& format, const std::string& later_format = "") {
  std::string text;
  for (int angle = 0; angle < 360; angle += 360 / points)
    text += fmt::format(fmt::runtime(angle > 0 && !later_format.empty() ? later_format : format),
                        end < 2 ? 'A' : 'B', "NS"[end % 2], angle, radius_of(end, angle),
                        std::lround(1000 * (radius_of(end, angle) - 140)));
  return text;
}

std::string rows(const std::string& format = "{0},{1},{2},{3:.3f}\n", const std::string& later_format = "") {
  std::string text;
  for (int end = 0; end < 4; ++end) text += rows_of(end, format, later_format);
  return text;
}

std::string wide(const std::string& name, int last_deg, int step = 360 / points) {
  std::string text = "pipe,end";
  for (int angle = 0; angle <= last_deg; angle += step) text += "," + fmt::format(fmt::runtime(name), angle);
  for (int end = 0; end < 4; ++end) {
    text += fmt::format("\n{},{}", end < 2 ? 'A' : 'B', "NS"[end % 2]);
    for (int angle = 0; angle <= last_deg; angle += step)
      text += fmt::format(",{}", radius_of(end, angle % 360));
  }
  return text + '\n';
}

constexpr std::string_view plain_header = "pipe,end,angle,radius\n";

std::string plain() {
  return std::string(plain_header) + rows();
}

void expect_reference(const Lot& lot) {
  const Lot reference = prepared_from(plain()).lot;
  EXPECT_EQ(lot.names, reference.names);
  ASSERT_EQ(lot.radii.size(), reference.radii.size());
  for (std::size_t k = 0; k < lot.radii.size(); ++k) ASSERT_NEAR(lot.radii[k], reference.radii[k], 1e-4) << k;
}

void expect_reference(const std::string& text, const ScanOptions& options = {}) {
  SCOPED_TRACE(text.substr(0, 90));
  EXPECT_EQ(error_of([&] { expect_reference(prepared_from(text, options).lot); }), "no error");
}

TEST(Layouts, OtherNamesAndHeadersOfTwoRowsAreRead) {
  for (const char* header : {"pipe,end,angle,ID radius\n", "pipe,end,Angle in degrees,Radius in mm\n",
                             "pipe,end,Phi,Rho\n", "Pipe,Pipe,Scan,Bore\nNo.,end,angle,radius\n",
                             "Pipe,End,Angle,Radius\nNo.,,(deg),(mm)\n", ",,Angle,Bore radius\nPipe,End,,\n"})
    expect_reference(header + rows());
  expect_reference("pipe,end,angle,R_in,R_out\n" + rows("{0},{1},{2},{3},160.{2}\n"));
  EXPECT_NEAR(prepared_from("pipe,end,angle,R_in\n" + rows()).ends[0].diameter_mm, 280 * 25.4, 0.1);
  const std::string rivals = "pipe,end,angle,Distance,radius\n" + rows("{0},{1},{2},7,{3}\n");
  expect_refusal(rivals, {"'radius' means the same as 'Distance'", "--columns radius=radius"});
  expect_reference(rivals, {.columns = "radius=radius"});
  expect_reference(std::string(plain_header) + rows("{0},{1},{2}°,{3} mm\n"));
  for (const auto& [north, south] :
       {std::pair{",End A,", ",End B,"}, {",1.0,", ",2.0,"}, {",North end,", ",South end,"}})
    expect_reference(replaced(replaced(plain(), ",N,", north), ",S,", south));
}

TEST(Layouts, RadiiMayBeNamedByAngleAndCloseTheTurn) {
  for (const char* name : {"r{}", "{}", "{}°", "{}.0 deg"})
    for (const int last : {355, 360}) {
      expect_reference(wide(name, last));
      expect_reference("Details,,Values,,\n" + wide(name, last));
    }
  EXPECT_EQ(prepared_from(wide("r{}", 360, 1)).lot.points, 360);
  EXPECT_EQ(prepared_from(wide_lot(361)).lot.points, 361);
  expect_refusal(replaced(wide("r{}", 355), ",r15,", ",note,"), {"r15 is missing"});
  expect_refusal(wide("r{}", 180), {"r185 is missing"});
}

TEST(Layouts, WordsOfASpacedHeaderFindTheirColumns) {
  const std::string aligned = rows("{0}  {1}  {2:5}  {3:9}  12.{2}\n");
  for (const char* header :
       {"Pipe End Angle   Bore radius   Wall\n", "Pipe No End Angle ID radius Wall thickness\n",
        "Pipe End Angle Radius in mm Wall\n", "Pipe End Angle Radius Signal level Remarks\n"})
    expect_reference(header + aligned);
  const std::string quality = rows("{0} {1} {2} 12.{2} {3}\n");
  expect_reference("Pipe End Angle Signal level Radius\n" + quality);
  expect_reference("Pipe End Angle Quality Radius Remarks\n" + quality);
  expect_refusal("Pipe End Angle Mean radius Wall\n" + rows("{0} {1} {2} {3} 12.{2}\n"),
                 {"more words", "--columns radius=4"});
  expect_reference("Pipe End Angle Mean radius Wall\n" + rows("{0} {1} {2} {3} 12.{2}\n"),
                   {.columns = "radius=4"});
  expect_reference("pipe end angle radius\n" + rows("{0}\t{1}\t{2}\t{3}\n"));
  expect_reference("pipe\tend\tangle\tradius\n" + rows("{0} {1}\t{2} {3}\n"));
  expect_refusal("pipe end angle radius wall\n" + replaced(aligned, fmt::format("{:9}", radius_of(0, 5)), ""),
                 {"is empty"});
}

TEST(Layouts, NamesMayStandOnTheirFirstRowOnly) {
  const std::string header(plain_header);
  expect_reference(header + rows("{0},{1},{2},{3}\n", ",,{2},{3}\n"));
  expect_reference(replaced(header + rows("{0},{1},{2},{3}\n", ",{1},{2},{3}\n"), "A,S", ",S"));
  expect_reference(replaced(wide("r{}", 355), "B,S", ",S"));
  expect_refusal(replaced(wide("r{}", 355), "B,N", ",N"), {"row 4", "no name"});
}

TEST(Layouts, FootersAndJoinedExportsArePassedOver) {
  const std::string top = "\xEF\xBB\xBFLaser 4\n\"pipe\",end,angle,radius\n,,deg,mm\n";
  const std::string format = "{0},{1},{2},{3}\n";
  expect_reference(top + rows_of(0, format) + rows_of(1, format) + "End of data\n" + top +
                   rows_of(2, format) + rows_of(3, format));
  for (const char* footer :
       {"End of report\n", "Total points,288\n", "Mean,,,140.0\n", "Pipes,2\nSigned, J, 3 May, yard, 4\n"}) {
    expect_reference(plain() + footer);
    expect_words(joined(survey_of(plain() + footer).notes), {"passed over", "row 290"});
  }
  expect_refusal(replaced(plain(), "B,N,0,", "Second shift\nB,N,0,"), {"row 146", "the end is empty"});
  expect_refusal(plain() + "B,W,0,140\n", {"row 290", "'W'"});
}

TEST(Layouts, DeviationsNeedTheirNominalDiameter) {
  const std::string deviations = rows("{0},{1},{2},{4}\n");
  for (const char* name : {"radius_um", "Deviation (µm)"}) {
    const std::string text = fmt::format("pipe,end,angle,{}\n{}", name, deviations);
    expect_reference(text, {.nominal_diameter_mm = 280});
    expect_refusal(text, {"--nominal-diameter"});
  }
  expect_reference(plain(), {.nominal_diameter_mm = 281});
  expect_refusal(std::string(plain_header) + deviations, {"neither deviations nor radii"},
                 {.nominal_diameter_mm = 280});
}

TEST(Layouts, ThousandsSeparatorsInMicrometresAreRefused) {
  const std::string header = "pipe;end;angle;radius_um\n";
  const std::string grouped = header + rows("{0};{1};{2};{3:.3f}\n");
  for (const std::string& text : {grouped, replaced(grouped, ".", ",")}) {
    expect_refusal(text, {"thousands", "--units mm"});
    expect_reference(text, {.units = Unit::mm});
  }
  expect_refusal(header + rows("{0};{1};{2};{4}\n") + "B;S;357;1,250\n", {"'1,250'", "thousands"},
                 {.nominal_diameter_mm = 280});
}

TEST(Layouts, ARefusalOffersTheColumnsThatThenServe) {
  for (const auto& [text, columns] : std::vector<std::pair<std::string, std::string>>{
           {"Rohr;Ende;Nr;Winkel;Abstand (mm)\n" + rows("{0};{1};9;{2};{3}\n"),
            "pipe=Rohr,end=Ende,angle=Winkel,radius=Abstand_mm"},
           {"pipe,end,Laser,angle\n" + rows("{0},{1},{3},{2}\n"), "radius=Laser"},
           {rows(), "pipe=1,end=2,angle=3,radius=4"}}) {
    expect_refusal(text, {"--columns " + columns + " would serve"});
    expect_reference(text, {.columns = columns});
  }
  expect_refusal("pipe,end,Laser,angle\n" + rows(), {"3 'Laser'", "'Lazer'"}, {.columns = "radius=Lazer"});
  expect_refusal(plain(), {"both angle and radius"}, {.columns = "angle=3,radius=3"});
  expect_refusal(plain(), {"does not know 'bore'"}, {.columns = "bore=3"});
  expect_reference("pipe,end,angle,radius,\"Fit, final (um)\"\n" + rows("{0},{1},{2},9,{4}\n"),
                   {.columns = "radius=fit, final", .nominal_diameter_mm = 280});
}

TEST(Layouts, InspectionAndThePreviewSayWhatWasTaken) {
  const std::string text = "pipe,end,angle,Quality,Laser\n" + rows("{0},{1},{2},9,{3}\n");
  const std::string phrase =
      "took 'pipe' as pipe, 'end' as end, 'angle' as angle in deg, 'Laser' as radius in mm; ignored "
      "'Quality'.";
  expect_words(layout_phrase(survey_of(text, {.columns = "radius=5"}).layouts.at(0)), {phrase});
  const TempDir folder;
  const ScanPreview unknown = preview_file(folder.write("a.csv", text), {});
  EXPECT_NE(unknown.fault, "");
  EXPECT_EQ(unknown.rows.at(1).at(2), "5");
  EXPECT_EQ(preview_file(folder.write("b.csv", rows()), {.columns = "pipe=1"}).uses.at(0).use, "pipe");
  const ScanPreview chosen = preview_file(folder / "a.csv", {.columns = unknown.probable_columns});
  EXPECT_EQ(chosen.fault, "");
  EXPECT_NEAR(chosen.diameter_mm, 280, 1e-3);
  expect_words(layout_phrase({"a.csv", 1, chosen.uses}), {phrase});
}

TEST(Layouts, FileNamesTellEndsAndSecondScans) {
  const auto lot_named = [](const std::vector<std::string>& names, const std::string& format = "{2} {3}\n") {
    const TempDir folder;
    folder.write("~$A_N.csv", "a lock");
    for (std::size_t k = 0; k < names.size(); ++k)
      folder.write(names[k] + ".csv", rows_of(static_cast<int>(k % 4), format));
    return prepare_lot(read_survey(std::array{folder.path()}, {}), {}).lot;
  };
  expect_reference(lot_named({"A_EndA", "A_EndB", "B North end", "B_S_1"}));
  EXPECT_EQ(lot_named({"L_A_1", "L_A_2", "L_B_1", "L_B_2"}).names, (std::vector<std::string>{"L_A", "L_B"}));
  expect_words(error_of([&] { lot_named({"A_N_1", "A_N_2", "A_S_1", "A_S_2", "B_N", "B_S"}); }),
               {"A N", "scanned twice", "A_N_2"});
  expect_words(error_of([&] {
                 lot_named({"P1_A_1", "P1_A_2", "P1_B_1", "P1_B_2", "P2_A_1", "P2_A_2", "P2_B_1", "P2_B_2"});
               }),
               {"scanned twice"});
  expect_words(error_of([&] { lot_named({"A_N", "A_S", "B_N", "B_S"}, "{2} {3} 40\n"); }),
               {"--columns angle=1,radius=2"});
}

TEST(Layouts, AUnitInTheNameAndAgainBelowItCountsOnce) {
  for (const char* header :
       {"pipe,end,angle,Radius (m)\n,,deg,m\n", "Pipe,End,angle_deg,radius_m\nNo.,,deg,[m]\n"})
    EXPECT_NEAR(prepared_from(header + rows("{0},{1},{2},{3:.3f}e-3\n")).ends[0].diameter_mm, 280, 0.01)
        << header;
}

TEST(Layouts, TalliesGiveTheirLengthsInAnyWay) {
  const TempDir folder;
  const auto tallied = [&](const std::string& text, const std::string& columns = "") {
    return prepared_from(plain(), {.tally = folder.write("tally.csv", text), .columns = columns});
  };
  for (const char* text :
       {"Joint #,Measured Length\nA,12.192\n", "Joint #, Net length\nA, 12.192, , ,\n",
        "List,,\n,,\nJoint #,O/A length,Remarks\nA,12.192,\n", "Joint,Overall\nNo.,length (m)\nA,12.192\n",
        "Joint,Length\nNo.,(ft)\nA,40\n", "Joint,Length (m)\n,m\nA,12.192\n",
        "Joint,LengthM\nNo.,m\nA,12.192\n", "pipe,Length (')\nA,40\n", "pipe,length,unit\nB,12,m\nA,40,ft\n",
        "pipe,length\nA,12.192 m\n", "pipe;length\nA;39' 12\"\n", "pipe,length\nA,40 ft\nSigned,J,3 May\n"}) {
    const PreparedLot prepared = tallied(text);
    EXPECT_NEAR(prepared.lot.lengths_m[0], 12.192, 1e-9) << text;
    EXPECT_EQ(joined(prepared.warnings), "") << text;
  }
  EXPECT_NEAR(tallied("Rohr;Länge [mm]\nA;11500\n", "joint=1,length=Länge").lot.lengths_m[0], 11.5, 1e-9);
}

TEST(Layouts, ALotOfImplausibleEndsIsWarnedAbout) {
  EXPECT_EQ(joined(prepared_from(plain()).warnings), "");
  const std::string header(plain_header);
  expect_words(joined(prepared_from(header + rows("{0},{1},{2},140\n")).warnings), {"every end is round"});
  expect_words(joined(prepared_from(header + rows("{0},{1},{2},1{2:03}\n"), {.accepted = {"all"}}).warnings),
               {"check the columns"});
  expect_words(joined(prepared_from(plain(), {.units = Unit::m}).warnings), {"the bores measure"});
}

}  // namespace
}  // namespace pipefit::testing
