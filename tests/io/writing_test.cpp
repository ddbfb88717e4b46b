#include <cstring>
#include <nlohmann/json.hpp>
#include <sstream>

#include "core/random.hpp"
#include "io/export/inspection.hpp"
#include "io/export/matrix_writer.hpp"
#include "io/export/reports.hpp"
#include "io/export/writers.hpp"
#include "support/sample_project.hpp"
#include "support/scan_text.hpp"

namespace pipefit::testing {
namespace {

namespace fs = std::filesystem;

std::vector<std::string> split(const std::string& text, char separator) {
  std::vector<std::string> parts;
  std::istringstream stream(text);
  for (std::string part; std::getline(stream, part, separator);) parts.push_back(part);
  return parts;
}

/// The matrix of three pipes, sent in two bands, in which pair n has hi-lo n/3 mm at step n.
std::string written_matrix(const std::string& name) {
  const TempDir folder;
  MatrixWriter writer(open_matrix_file(folder / name), generate_lot({Model::seamless, 3, 16, 1}));
  std::vector<float> hilo(15);
  std::vector<Step> steps(15);
  for (Step n = 0; n < 15; ++n) hilo[n] = static_cast<float>(steps[n] = n) / 3;
  writer.add({{0, 2, 6}, std::span(hilo).first(9), std::span(steps).first(9)});
  writer.add({{2, 6, 6}, std::span(hilo).last(6), std::span(steps).last(6)});
  writer.commit();
  return read_file(folder / name);
}

TEST(OutputFile, ChangesNothingUntilCommitted) {
  const TempDir folder;
  const fs::path path = folder.write("out.csv", "old");
  const std::string fresh(3 << 20, 'n');
  OutputFile(path).write(fresh);
  EXPECT_EQ(read_file(path), "old");
  EXPECT_EQ(files_in(folder.path()), 1);

  OutputFile file(path);
  file.write("a");
  file.write(fresh);
  file.commit();
  EXPECT_TRUE(read_file(path) == 'a' + fresh);
  EXPECT_EQ(files_in(folder.path()), 1);
}

TEST(OutputFile, NamesCauseAndRemedy) {
  const TempDir folder;
  expect_words(error_of<MachineError>([&] { open_plan_file(folder / "no/plan.pdf"); }),
               {"no/plan.pdf", "create the folder"});
  expect_words(error_of<MachineError>([&] { OutputFile{folder.path()}; }), {"Is a directory"});
  expect_words(error_of([&] { open_matrix_file(folder / "m.xlsx"); }), {"m.xlsx", ".csv or .npy"});
  EXPECT_EQ(files_in(folder.path()), 0);
}

TEST(Writing, ScansReadBackBitForBit) {
  const TempDir folder;
  Lot lot = sample_project().lot();
  lot.names[4] = "'=quoted";
  for (float& radius : lot.radii) radius /= 3;
  write_scans(open_scan_file(folder / "lot.csv"), lot);
  const Lot back = prepared_from(read_file(folder / "lot.csv"), {.as_measured = true}).lot;
  EXPECT_EQ(back.names, lot.names);
  EXPECT_EQ(back.radii, lot.radii);
}

TEST(Writing, TheMatrixStreamsAsCsvAndNpy) {
  const auto rows = split(written_matrix("m.csv"), '\n');
  ASSERT_EQ(rows.size(), 16);
  EXPECT_EQ(rows[0], "fixed_pipe,fixed_end,loose_pipe,loose_end,hilo_mm,rotation_deg,mark_deg");
  EXPECT_EQ(rows[2], "P0001,N,P0002,N,0.33333334,22.5,157.5");
  EXPECT_EQ(rows[15], "P0003,N,P0003,S,4.6666665,315,225");

  const std::string npy = written_matrix("m.NPY");
  ASSERT_EQ(npy.size(), 128 + 15 * sizeof(float));
  EXPECT_EQ(npy.substr(0, 10), std::string("\x93NUMPY\1\0v\0", 10));
  expect_words(npy.substr(0, 128), {"'descr': '<f4'", "'shape': (15,)", " \n"});
  float last = 0;
  std::memcpy(&last, &npy[npy.size() - sizeof last], sizeof last);
  EXPECT_EQ(last, 14.0F / 3);
}

TEST(Writing, ThePlanGivesTapeDistancesAndTurns) {
  Project project = sample_project();
  const auto json = plan_json(evaluate(project));
  const auto& by_hand = json["welds"][4];  // A quarter turn.
  EXPECT_EQ(by_hand["mark_deg"].get<double>(), 90);
  EXPECT_EQ(by_hand["tape_mm"].get<double>(), 254.4);
  EXPECT_EQ(by_hand["hilo_mm"].get<float>(),
            hilo_at(project.lot().profile({9}), project.lot().profile({10}), 18));
  const auto worst = static_cast<std::uint32_t>(by_hand["worst_at_deg"].get<double>() / 5);
  EXPECT_EQ(
      std::abs(project.lot().profile({9})[worst] - project.lot().profile({10})[facing_sample(worst, 18, 72)]),
      by_hand["hilo_mm"].get<float>());
  std::string flags;
  for (const auto& weld : json["welds"])
    flags +=
        fmt::format("{}{:d}{:d}{:d}{:d} ", weld["stalk"].get<int>(), weld["made"].get<bool>(),
                    weld["turn_loose"].get<bool>(), weld["tie_in"].get<bool>(), weld["changed"].get<bool>());
  EXPECT_EQ(flags, "11000 10100 10010 20001 20000 ");
  EXPECT_EQ(json["stalks"][0].dump(), R"({"pipes":["P0001","=1+1","Rør \"7\", B"],"length_m":36.6})");
  EXPECT_EQ(json["spares"].dump() + json["rejected"].dump(), R"(["P0008"]["P0007"])");

  project.sheet_options.tape_diameter_mm.reset();
  EXPECT_TRUE(plan_json(evaluate(project))["welds"][4]["tape_mm"].is_null());
  project.sheet_options.tapes_bore = true;
  EXPECT_NEAR(plan_json(evaluate(project))["welds"][4]["tape_mm"].get<double>(),
              std::numbers::pi / 2 * mean_radius(project.lot().profile({9})), 0.06);
  project.sheet_options.tape_diameter_mm = 12.75;
  expect_words(error_of([&] { written_plan(project, "p.pdf"); }), {"--tape-diameter 12.75", "in mm"});
}

TEST(Writing, CsvAndJsonCarryTheSameFigures) {
  const Project project = sample_project();
  const auto json = plan_json(evaluate(project));
  EXPECT_EQ(written_plan(project, "p.json"), json.dump(2) + '\n');
  const std::string csv = written_plan(project, "p.csv");
  expect_words(csv, {"\xEF\xBB\xBFweld,fixed_pipe,", "\n2,\"'=1+1\",S,\"Rør \"\"7\"\", B\",S,"});
  const auto rows = split(replaced(csv.substr(3), "\", B", ""), '\n');
  ASSERT_EQ(rows.size(), 6);
  const auto names = split(rows[0], ',');
  for (std::size_t i = 0; i < 5; ++i) {
    const auto cells = split(rows[i + 1] + ',', ',');
    ASSERT_EQ(cells.size(), names.size());
    for (std::size_t column = 5; column < names.size(); ++column) {
      if (names[column] == "tape_on" || names[column] == "revision") continue;  // JSON has them once.
      const auto& value = json["welds"][i].at(names[column]);
      if (value.is_number())
        EXPECT_NEAR(std::stod(cells[column]), value.get<double>(), 1e-4) << names[column];
      else
        EXPECT_EQ(cells[column], value.is_null()     ? ""
                                 : value.is_string() ? value.get<std::string>()
                                                     : value.dump())
            << names[column];
    }
  }
}

TEST(Writing, InspectionListsEveryEndAndTheDoubtfulFirst) {
  Survey survey = survey_of(wide_lot(72));
  survey.pipes[1].scans[1] = survey_of(wide_lot(36, [](double a) { return a == 10 ? 0 : 140; })).scan({0});
  const Project project = new_project(survey, {});
  const auto lines = split(inspection_text(project, {}, true), '\n');
  ASSERT_EQ(lines.size(), 8);
  expect_words(lines[1], {"B     S         36   280.000         0.000", "Repair: bridged 1 dropout at 10.0°.",
                          "Warning: 36 points"});
  expect_words(lines[6], {"'r0 to r71' as radii in mm"});
  const auto json = inspection_json(project);
  ASSERT_EQ(json["ends"].size(), 4);
  expect_words(json["ends"][3].dump(),
               {R"({"pipe":"B","end":"S","diameter_mm":280.0,"out_of_roundness_mm":0.0,"centre_x_mm":0.0,)",
                R"("warnings":["36 points)"});
}

TEST(Writing, APngHasItsSize) {
  const TempDir folder;
  write_png(OutputFile(folder / "a.png"), std::vector<std::uint8_t>(24, 200), 3, 2);
  const std::string png = read_file(folder / "a.png");
  EXPECT_TRUE(png.starts_with("\x89PNG"));
  EXPECT_EQ(png.substr(16, 10), std::string("\0\0\0\3\0\0\0\2\x08\6", 10));
}

TEST(Writing, JsonGivesAFloatsShortestDigits) {
  Project project = sample_project();
  Random random(3);
  for (int round = 0; round < 2000; ++round) {
    // Differences of radii have few bits, and so often lie halfway between two decimals.
    const auto bound =
        static_cast<float>(round % 2 == 0 ? std::pow(10, random.uniform(-6, 4)) : round / 1024.0);
    project.plan->bound.worst_mm = bound;
    ASSERT_EQ(plan_json(evaluate(project))["lower_bound_mm"].get<double>(),
              std::stod(fmt::format("{}", bound)));
  }
}

}  // namespace
}  // namespace pipefit::testing
