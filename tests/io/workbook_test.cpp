#include <fmt/ranges.h>

#include "io/export/tables.hpp"
#include "io/scan/readings_file.hpp"
#include "io/scan/zone_file.hpp"
#include "io/table/cells.hpp"
#include "io/table/source.hpp"
#include "support/scan_text.hpp"
#include "support/zip_file.hpp"
#include "text/utf8.hpp"

namespace pipefit::testing {
namespace {

std::string sheet_of(const std::string& csv) {
  std::string xml;
  std::istringstream lines(csv);
  for (std::string line; std::getline(lines, line); xml += "</row>") {
    xml += "<row>";
    std::istringstream cells(line);
    for (std::string cell; std::getline(cells, cell, ',');)
      xml += fmt::format(
          fmt::runtime(is_number(cell) ? "<c><v>{}</v></c>" : R"(<c t="inlineStr"><is><t>{}</t></is></c>)"),
          cell);
  }
  return xml;
}

/// Each row's number and cells.
std::string cells_of(const std::filesystem::path& path) {
  const auto source = open_source(path, "");
  const auto rows = source->read(0);
  std::string text;
  for (Row row = rows->next(); !row.empty(); row = rows->next())
    text += fmt::format("{}:{}\n", rows->number(), fmt::join(row, "|"));
  return text;
}

class Workbooks : public ::testing::Test {
 protected:
  std::filesystem::path book(const std::vector<std::pair<std::string, std::string>>& csv_sheets,
                             const std::string& name = "book.xlsx") const {
    auto sheets = csv_sheets;
    for (auto& sheet : sheets) sheet.second = sheet_of(sheet.second);
    return write_zip(folder / name, xlsx_parts(sheets));
  }

  TempDir folder;
};

TEST_F(Workbooks, XlsxCellsReadAsTheyAreShownButWithAllTheirDigits) {
  const std::string strings =
      "<si><t> A &amp; B </t></si><si><r><t>P</t></r><r><t>1</t></r><rPh><t>x</t></rPh></si>";
  const std::string styles =
      R"(<numFmts><numFmt numFmtId="170" formatCode="&quot;P&quot;0000"/>)"
      R"(<numFmt numFmtId="171" formatCode="0.0&quot; ft&quot;"/></numFmts><cellStyleXfs><xf/></cellStyleXfs>)"
      R"(<cellXfs><xf/><xf numFmtId="170"/><xf numFmtId="171"/><xf numFmtId="14"/><xf numFmtId="20"/></cellXfs>)";
  const std::string rows =
      R"(<row r="2"><c r="B2" t="s"><v>0</v></c><c t="s"><v>1</v></c><c r="E2"><v>0.30000000000000004</v></c></row>)"
      R"(<row r="5"><c s="1"><v>7</v></c><c s="2"><v>40.125</v></c><c s="3"><v>46085</v></c><c s="4"><v>0.1875</v></c></row>)"
      R"(<row><c><f>1+2</f><v>3</v></c><c t="str"><f>A1</f><v>N</v></c><c t="e"><v>#DIV/0!</v></c><c><f>A1</f></c></row>)";
  EXPECT_EQ(cells_of(write_zip(folder / "a.xlsx", xlsx_parts({{"One", rows}}, strings, styles))),
            "2:|A & B|P1||0.3\n5:P0007|40.125 ft|2026-03-04|4:30\n6:3|N|#DIV/0!|#FORMULA NEVER CALCULATED\n");
}

TEST_F(Workbooks, OdsCellsKeepTheirPlacesPastMergedAndRepeatedOnes) {
  const std::string rows =
      R"(<table:table-row table:number-rows-repeated="2"><table:table-cell table:number-columns-repeated="16384"/></table:table-row>)"
      R"(<table:table-row table:number-rows-repeated="2"><table:table-cell><office:annotation><text:p>no</text:p></office:annotation>)"
      R"(<text:p>A<text:s/><text:span>1</text:span></text:p></table:table-cell><table:covered-table-cell/>)"
      R"(<table:table-cell office:value-type="float" office:value="1.256" table:number-columns-repeated="2"><text:p>1,3</text:p></table:table-cell>)"
      R"(<table:table-cell office:value-type="float" office:value="7"><text:p>007</text:p></table:table-cell>)"
      R"(<table:table-cell office:value-type="time" office:time-value="PT04H30M00S"/>)"
      R"(<table:table-cell office:value-type="float" office:value="0"><text:p>#REF!</text:p></table:table-cell></table:table-row>)";
  EXPECT_EQ(cells_of(write_zip(folder / "a.ods", ods_parts(rows))),
            "3:A 1||1.256|1.256|007|04:30|#REF!\n4:A 1||1.256|1.256|007|04:30|#REF!\n");
}

TEST_F(Workbooks, FormatsShapeNamesAndTimesAndLeaveFiguresAlone) {
  std::string codes, formats, row;
  int style = 0;
  for (const auto& [code, id, value] : {std::tuple{R"(00\-000)", 170, "24001"},
                                        {"&quot;R&quot;0.00", 171, "150.209"},
                                        {R"(0\°)", 172, "45"},
                                        {"#,##0", 173, "12110"},
                                        {"", 46, "0.125"},
                                        {"", 45, "0.125"},
                                        {"", 32, "0.4375"},
                                        {"", 57, "46085"}}) {
    if (*code != '\0') codes += fmt::format(R"(<numFmt numFmtId="{}" formatCode="{}"/>)", id, code);
    formats += fmt::format(R"(<xf numFmtId="{}"/>)", id);
    row += fmt::format(R"(<c s="{}"><v>{}</v></c>)", style++, value);
  }
  const Parts parts =
      xlsx_parts({{"One", "<row>" + row + R"(<c t="s"><v>0</v></c></row>)"}},
                 "<si><t>QC_x000D_ _x005F_x0041_</t></si>", codes + "<cellXfs>" + formats + "</cellXfs>");
  const std::string cells = "1:24-001|150.209|45°|12110|3:00|3:00|10:30|2026-03-04|QC\r _x0041_\n";
  EXPECT_EQ(cells_of(write_zip(folder / "a.xlsx", parts)), cells);
  Parts from_windows;
  for (const auto& [name, xml] : parts) {
    const std::u16string wide = u"\uFEFF" + std::u16string(xml.begin(), xml.end());
    from_windows[replaced(name, "/", "\\")] =
        is_ascii(xml) ? std::string(reinterpret_cast<const char*>(wide.data()), 2 * wide.size()) : xml;
  }
  EXPECT_EQ(cells_of(write_zip(folder / "b.xlsx", from_windows)), cells);
}

TEST_F(Workbooks, AMergedCellCountsForAllThatItCovers) {
  Parts parts = xlsx_parts(
      {{"One", sheet_of("Title\nA,Hold,7\nB\nC\n") + R"(<mergeCell ref="A1:C1"/><mergeCell ref="B2:B3"/>)"}});
  EXPECT_EQ(cells_of(write_zip(folder / "a.xlsx", parts)), "1:Title\n2:A|Hold|7\n3:B|Hold\n4:C\n");
  parts = ods_parts(
      R"(<table-row><table-cell><p>A</p></table-cell><table-cell number-rows-spanned="2"><p>Hold</p></table-cell></table-row>)"
      R"(<table-row number-rows-repeated="2"><table-cell><p>B</p></table-cell><covered-table-cell/></table-row>)");
  EXPECT_EQ(cells_of(write_zip(folder / "a.ods", parts)), "1:A|Hold\n2:B|Hold\n3:B\n");
}

TEST_F(Workbooks, AFormulaThatWasNeverCalculatedIsRefusedInAnyColumnThatIsRead) {
  const auto with = [&](const std::string& header, const std::string& cell, const std::string& setting) {
    Parts parts = xlsx_parts(
        {{"One", sheet_of(header) + R"(<row><c t="inlineStr"><is><t>A</t></is></c><c><v>1</v></c>)" + cell +
                     "</row>"}});
    parts["xl/workbook.xml"] = replaced(parts["xl/workbook.xml"], "</workbook>", setting + "</workbook>");
    return write_zip(folder / "a.xlsx", parts);
  };
  const std::string zero = "<c><f>B2</f><v>0</v></c>", on_load = R"(<calcPr fullCalcOnLoad="1"/>)";
  EXPECT_EQ(read_readings(with("tag,weld,hilo_mm", zero, ""), {}).readings.at(0).hilo_mm, 0);
  EXPECT_EQ(read_readings(with("tag,hilo_mm,sum", zero, on_load), {}).readings.at(0).hilo_mm, 1);
  expect_words(error_of([&] { read_readings(with("tag,weld,hilo_mm", zero, on_load), {}); }),
               {"'hilo_mm' was never calculated"});
  expect_words(error_of([&] {
                 survey_of(wide_lot(12),
                           {.tally = with("pipe,slot,status", R"(<c t="str"><f>B2</f></c>)", "")});
               }),
               {"'status' was never calculated"});
}

TEST_F(Workbooks, EachEndMayHaveASheet) {
  std::vector<std::pair<std::string, std::string>> sheets{{"Cover", "Yard 3\n"}};
  for (int end = 0; end < 4; ++end) {
    std::string rows = end < 2 ? "angle,radius\n" : "";
    for (int angle = 0; angle < 360; angle += 30)
      rows += fmt::format("{},{:.4f}\n", angle, lopsided(angle, end));
    sheets.emplace_back(std::array{"A_N", "A South", "B-N", "B_S"}.at(end), rows);
  }
  const std::vector<float> truth = prepared_from(wide_lot(12)).lot.radii;
  const Survey survey = read_survey(std::array{book(sheets, "Lot 2.xlsx")}, {});
  EXPECT_EQ(prepare_lot(survey, {}).lot.radii, truth);
  expect_words(notes_of(survey), {"no end's: Cover"});
  const std::array by_pipe{book({{"North", sheets[1].second}, {"South", sheets[2].second}}, "A.xlsx"),
                           book({{"N", sheets[3].second}, {"S", sheets[4].second}}, "B.xlsx")};
  EXPECT_EQ(prepare_lot(read_survey(by_pipe, {}), {}).lot.radii, truth);
}

TEST_F(Workbooks, EachTableComesFromTheSheetThatHoldsIt) {
  const auto path = book({{"Cover", "Yard 3\n"},
                          {"Tally", "pipe,length\nA,11\nB,12\n"},
                          {"Scans", wide_lot(12)},
                          {"Zones", "from,to,limit\n1,2,0.3\n"},
                          {"Gauge", "weld,hilo\n1,0.25\n"}});
  for (const char* sheet : {"", "scans", "Tally"}) {
    const Survey survey = read_survey(std::array{path}, {.tally = path, .sheet = sheet});
    EXPECT_EQ(prepare_lot(survey, {}).lot.radii, prepared_from(wide_lot(12)).lot.radii);
    EXPECT_EQ(survey.pipes[0].length_m, 11);
    expect_words(survey.scan({0}).source, {"sheet 'Scans', row 2"});
  }
  EXPECT_EQ(read_zones(path, {}).at(0).limit_mm, 0.3F);
  EXPECT_EQ(read_readings(path, {}).readings.at(0).hilo_mm, 0.25F);
  expect_words(error_of([&] { read_survey(std::array{path}, {.sheet = "Lot 9"}); }),
               {"no sheet 'Lot 9'", "'Scans'"});
  expect_words(error_of([&] { read_survey(std::array{path}, {.tally = path, .sheet = "Lot 9"}); }),
               {"'Lot 9'"});
  expect_words(error_of([&] { read_survey(std::array{path}, {.sheet = "Cover"}); }),
               {"'Cover' does not hold"});
}

TEST_F(Workbooks, TwoSheetsThatFitNeedAChoice) {
  const std::array path{book({{"Monday", wide_lot(12)}, {"Tuesday", wide_lot(16)}})};
  expect_words(error_of([&] { read_survey(path, {}); }), {"'Monday', 'Tuesday'", "--sheet"});
  EXPECT_EQ(read_survey(path, {.sheet = "Tuesday"}).scan({0}).size(), 16);
}

TEST_F(Workbooks, OneBesideItsExportInAFolderIsPassedOver) {
  book({{"Scans", wide_lot(16)}}, "all.xlsx");
  folder.write("~$all.xlsx", "a lock");
  EXPECT_EQ(read_survey(std::array{folder.path()}, {}).scan({0}).size(), 16);
  folder.write("scans.csv", wide_lot(12));
  folder.write("broken.ods", "PK\x03\x04");
  const Survey survey = read_survey(std::array{folder.path()}, {});
  EXPECT_EQ(survey.scan({0}).size(), 12);
  expect_words(notes_of(survey), {"passed over all.xlsx", "broken.ods: the workbook is damaged"});
}

TEST_F(Workbooks, PastALimitOrDamagedTheyAreRefused) {
  const auto error_for = [&](const Parts& parts) {
    return error_of([&] { cells_of(write_zip(folder / "a.xlsx", parts)); });
  };
  const auto repeated = [](int rows, int columns) {
    return ods_parts(fmt::format(
        R"(<table-row number-rows-repeated="{}"><table-cell number-columns-repeated="{}"><p>1</p></table-cell></table-row>)",
        rows, columns));
  };
  expect_words(error_for(repeated(1'000'000, 1000)), {"a.xlsx", "20000000 cells"});
  expect_words(error_for(repeated(1, 2'000'000'000)), {"16384 columns"});
  expect_words(error_for({{"content.xml", replaced(repeated(1000, 16'000)["content.xml"], ">1<",
                                                   '>' + std::string(30'000, 'x') + '<')}}),
               {"512 MiB"});
  expect_words(error_for({{"photo.jpg", "x"}}), {"not an .xlsx or .ods"});
  expect_words(error_for({{"content.xml", "<a><table><b>"}}), {"damaged"});
  expect_words(error_for(xlsx_parts({{"One", R"(<row><c t="s"><v>5</v></c></row>)"}})), {"damaged"});

  std::string bytes = read_file(book({{"Scans", wide_lot(12)}}));
  expect_words(error_of([&] { cells_of(folder.write("half.xlsx", bytes.substr(0, bytes.size() / 2))); }),
               {"cut short"});
  constexpr std::size_t top_byte_of_size = 27;
  bytes[bytes.find("PK\x01\x02") + top_byte_of_size] = 0x21;
  expect_words(error_of([&] { cells_of(folder.write("large.xlsx", bytes)); }), {"unpacks", "512 MiB"});
}

TEST_F(Workbooks, EntitiesAreNeitherExpandedNorFetched) {
  const auto read = [&](const std::string& prologue, const std::string& cell) {
    Parts parts = ods_parts("<table-row><table-cell><p>" + cell + "</p></table-cell></table-row>");
    parts["content.xml"].insert(0, prologue);
    return cells_of(write_zip(folder / "a.ods", parts));
  };
  EXPECT_EQ(read("", "R&#248;r &lt;<![CDATA[&1]]>"), "1:Rør <&1\n");
  const std::string other = folder.write("other.txt", "P1").string();
  for (const std::string& doctype : {std::string(R"(<!DOCTYPE d [<!ENTITY a "PP"><!ENTITY b "&a;&a;">]>)"),
                                     fmt::format(R"(<!DOCTYPE d [<!ENTITY b SYSTEM "{}">]>)", other),
                                     fmt::format(R"(<!DOCTYPE d SYSTEM "{}">)", other)})
    expect_words(error_of([&] { read(doctype, "&b;"); }), {"a.ods", "document type"});
  expect_words(error_of([&] { read("", "&b;"); }), {"not XML"});
  std::string nested;
  for (int level = 0; level < 2000; ++level) nested += "<span>";
  expect_words(error_of([&] { read("", nested); }), {"nested too deeply"});
}

TEST_F(Workbooks, AWrittenOneKeepsTextAsText) {
  const OutputTable table{{"pipe", "mm", "passes"},
                          {{cell_of("=1+1"), 0.25, true}, {cell_of("007"), cell_of("a_x000D_"), false}}};
  EXPECT_EQ(cells_of(folder.write("a.xlsx", xlsx_of(table, "Plan"))),
            "1:pipe|mm|passes\n2:=1+1|0.25|TRUE\n3:007|a_x000D_|FALSE\n");
}

}  // namespace
}  // namespace pipefit::testing
