#include "core/random.hpp"
#include "io/project/project_file.hpp"
#include "io/project/tables.hpp"
#include "report/report.hpp"
#include "support/paths.hpp"
#include "support/sample_project.hpp"
#include "support/scan_text.hpp"

namespace pipefit::testing {
namespace {

namespace fs = std::filesystem;

Project opened(const std::string& bytes) {
  const TempDir folder;
  return *load_project(folder.write("job.pipefit", bytes)).project;
}

void expect_refused_untouched(const std::string& bytes, std::string_view word) {
  const TempDir folder;
  const fs::path path = folder.write("job.pipefit", bytes);
  expect_words(error_of([&] { load_project(path); }), {"job.pipefit", word});
  EXPECT_TRUE(read_file(path) == bytes);
  EXPECT_EQ(files_in(folder.path()), 1);
}

/// The bytes of a project after some SQL, under a seal that matches.
std::string resealed(const Project& project, const std::string& sql) {
  const TempDir folder;
  {
    SQLite::Database database(folder.write("job.pipefit", saved(project)).string(), SQLite::OPEN_READWRITE);
    database.exec(sql);
    database.exec("UPDATE seal SET sha256 = '" + tables::seal_of(database, {}) + "'");
  }
  return read_file(folder / "job.pipefit");
}

TEST(Project, ReopensAsItWasSaved) {
  Project project = sample_project();
  project.scan_options = {.units = Unit::in,
                          .clockwise = Clockwise::south,
                          .tally = "tally.csv",
                          .encoding = "UTF-16",
                          .status_ok = {"Coated", "Fit, to weld"},
                          .as_measured = true,
                          .points = 72,
                          .skip_bad = true};
  const Project back = opened(saved(project));
  EXPECT_TRUE(back.plan == project.plan);
  EXPECT_TRUE(back.ledger == project.ledger);
  EXPECT_TRUE(back.scan_options == project.scan_options);
  EXPECT_TRUE(back.sheet_options == project.sheet_options);
  EXPECT_TRUE(back.survey->inputs == project.survey->inputs);
  EXPECT_EQ(back.lot().names, project.lot().names);
  EXPECT_EQ(back.lot().radii, generate_lot({Model::seamless, 8, 72, 3}).radii);
  project.plan.reset();
  project.ledger = {};
  EXPECT_FALSE(opened(saved(project)).plan);
}

/// Every later version must still open this file, and find in it what it found on the first day.
TEST(Project, Version1OpensForGood) {
  const Project project = *load_project(source_path("tests/io/version-1.pipefit")).project;
  const Lot& lot = project.lot();
  EXPECT_EQ(lot.names, (std::vector<std::string>{"007", "=1+1", "Rør", "D", "E", "F"}));
  EXPECT_EQ(lot.lengths_m, (std::vector{11.5, 12.25, 12.2, 12.2, 12.2, 12.2}));
  EXPECT_TRUE(project.scan_options == (ScanOptions{.units = Unit::mm,
                                                   .clockwise = Clockwise::south,
                                                   .tally = "tally.csv",
                                                   .encoding = "UTF-8",
                                                   .points = 36,
                                                   .filter_upr = 50,
                                                   .skip_bad = true}));
  EXPECT_TRUE(project.sheet_options == (SheetOptions{Paper::letter, 323.9}));
  EXPECT_NEAR(project.prepared->ends[4].centre_x_mm, 3, 1e-3);
  expect_words(joined(project.prepared->ends[0].repairs), {"1 dropout at 20.0°"});
  expect_words(joined(project.prepared->notes), {"skipped the pipe of bad S"});
  const Plan plan{
      {Method::best, 0.75F, 4, false, false, false, 2, {}},
      {{{{1}, {2}, 21, false, {}, {1}}, {{3}, {5}, 31, false, {}, {2}}, {{4}, {6}, 7, true, {}, {3}}},
       {{0, 2}, {2, 2}}},
      {0.125F, {{5}}}};
  EXPECT_TRUE(project.plan == plan);
  const Report report = evaluate(project);
  for (const auto& [at, hilo_mm] : {std::pair{0, 0.10646}, {1, 0.16997}, {2, 0.94919}}) {
    EXPECT_NEAR(report.welds[at].mark->hilo_mm, hilo_mm, 1e-4);
    EXPECT_EQ(report.welds[at].made, at == 0);
    EXPECT_EQ(report.welds[at].changed, at == 1);
  }
  EXPECT_EQ(report.spares, std::vector<Pipe>{4});
  EXPECT_EQ(report.rejected, std::vector<Pipe>{5});
}

TEST(Project, ForeignNewerAndDamagedFilesAreRefusedUntouched) {
  const std::string good = saved(sample_project());
  const auto with_byte = [&](std::size_t at, char byte) { return std::string(good).replace(at, 1, 1, byte); };
  expect_refused_untouched("", "not a pipefit project");
  expect_refused_untouched(wide_lot(12), "not a pipefit project");
  expect_refused_untouched(with_byte(71, 0), "not a pipefit project");  // The application id.
  expect_refused_untouched(with_byte(63, 4), "format version 4");
  expect_refused_untouched(good.substr(0, good.size() / 2), "damaged");
  expect_refused_untouched(with_byte(good.find("a generated lot"), 'A'), "checksum");
}

TEST(Project, NoFlippedBitChangesWhatOpens) {
  const Project project = sample_project();
  const std::string good = saved(project);
  Random random(4);
  int refused = 0;
  for (int round = 0; round < 300; ++round) {
    std::string bytes = good;
    char& byte = bytes[random.below(bytes.size())];
    byte = static_cast<char>(byte ^ 1 << random.below(8));
    const std::string error = error_of([&] {
      const Project back = opened(bytes);
      EXPECT_TRUE(back.plan == project.plan && back.ledger == project.ledger &&
                  back.lot().radii == project.lot().radii && back.lot().names == project.lot().names);
    });
    refused += error == "no error" ? 0 : 1;
  }
  EXPECT_GT(refused, 30);
}

TEST(Project, APlanThatDoesNotFitIsNeitherSavedNorOpened) {
  const Project good = sample_project();
  for (const auto spoil : std::initializer_list<void (*)(Plan&, Ledger&)>{
           [](Plan& plan, Ledger&) { plan.string.welds[0].step ^= 1U; },
           [](Plan& plan, Ledger&) { plan.string.welds[2].step = 72; },
           [](Plan& plan, Ledger&) { plan.string.welds[4].loose = {16}; },
           [](Plan& plan, Ledger&) { std::swap(plan.string.welds[1], plan.string.welds[2]); },
           [](Plan& plan, Ledger&) { plan.options.ring = true; },
           [](Plan&, Ledger& ledger) { ledger.made[0].loose = {14}; },
           [](Plan&, Ledger& ledger) { ledger.set_aside[3] = SetAside::held; },
           [](Plan& plan, Ledger&) { plan.string.stalks.pop_back(); },
           [](Plan& plan, Ledger&) { plan.bound.limiting_ends = {{16}}; }}) {
    Project project = good;
    spoil(*project.plan, project.ledger);
    expect_words(error_of([&] { saved(project); }), {"does not fit"});
  }
  expect_refused_untouched(resealed(good, "UPDATE made SET step = (step + 1) % 72"),
                           "not there as it was made");
}

TEST(Project, KeepsItsProfilesAndReportsWhateverItsScansWouldCleanTo) {
  std::string text = "pipe,end,x,y\n";
  int variety = 0;
  for (const char* end : {"half,N", "A,N", "A,S", "B,N", "B,S"}) {
    ++variety;
    for (int angle = 0; angle < 370; angle += 3) {
      const double radius = lopsided(angle, variety) + (angle == 30 * variety ? 5 : 0);
      text += fmt::format("{},{:.4f},{:.4f}\n", end, 5e6 + radius * std::cos(radians(angle)),
                          radius * std::sin(radians(angle)));
    }
  }
  const Project project = new_project(survey_of(text), {.skip_bad = true});
  expect_words(joined(project.prepared->notes),
               {"skipped the pipe of half S", "with repairs", "with warnings"});
  const Project back = opened(saved(project));
  EXPECT_EQ(back.survey->scan({2}).points[7].x, project.survey->scan({2}).points[7].x);
  EXPECT_TRUE(saved(back) == saved(project));

  const Project scanless = opened(resealed(project, "UPDATE scans SET points = substr(points, 1, 160)"));
  EXPECT_EQ(scanless.lot().radii, project.lot().radii);
  EXPECT_EQ(scanless.prepared->ends[1].repairs, project.prepared->ends[1].repairs);
  EXPECT_EQ(scanless.prepared->ends[1].doubts, project.prepared->ends[1].doubts);
  EXPECT_TRUE(raw_samples(*scanless.survey, scanless.scan_options, *scanless.prepared, {0}).empty());
}

TEST(Project, TheFormatCanGrowByTablesColumnsAndOptions) {
  const Project project = sample_project();
  const Project grown =
      opened(resealed(project,
                      "CREATE TABLE coatings (weld TEXT); INSERT INTO coatings VALUES ('47A');"
                      "CREATE TABLE wider AS SELECT 'blue' AS paint, * FROM welds; DROP TABLE welds; ALTER "
                      "TABLE wider RENAME TO welds;"
                      "DELETE FROM options WHERE name = 'no-flip'"));
  EXPECT_TRUE(grown.plan == project.plan);
  // A rule that this release does not know cannot be obeyed.
  expect_refused_untouched(resealed(project, "INSERT INTO options VALUES ('moon-phase', 'full')"),
                           "moon-phase");
}

TEST(Project, ASealedFileThatMakesNoSenseIsRefused) {
  for (const char* sql :
       {"DELETE FROM profiles WHERE rowid = 16", "DELETE FROM profiles WHERE rowid = 3",
        "DELETE FROM profiles", "UPDATE profiles SET radii = zeroblob(288) WHERE rowid = 2",
        "UPDATE profiles SET radii = substr(radii, 5) WHERE rowid = 2", "UPDATE scans SET form = 2",
        "UPDATE pipes SET name = 'same'", "UPDATE set_aside SET pipe = 'nobody'",
        "UPDATE welds SET step = 72", "UPDATE plan SET lower_bound_mm = 1e999", "DROP TABLE stalks"})
    expect_refused_untouched(resealed(sample_project(), sql), "damaged");
}

}  // namespace
}  // namespace pipefit::testing
