#include <SQLiteCpp/Database.h>
#include <fmt/format.h>

#include "support/program_test.hpp"

namespace pipefit::testing {
namespace {

using Saving = WithSmallLot;

TEST_F(Saving, OfTwoCommandsAtOnceEachIsSavedOrRefused) {
  const Json first = json("pipefit plan lot.csv --keep 15 -o first.pipefit");
  const std::string spare = first["spares"][0];
  int refusals = 0;
  for (int round = 0; round < 12 || (refusals == 0 && round < 200); ++round) {
    succeed("cp first.pipefit job.pipefit");
    Process welding(folder, "pipefit plan job.pipefit --welded 8 -o job.pipefit");
    Process rejecting(folder, "pipefit plan job.pipefit -o job.pipefit --reject " + spare);
    const Finished welded = welding.finish(), rejected = rejecting.finish();
    const Json job = json("pipefit plan job.pipefit");
    EXPECT_EQ(job["welded"] == 8, welded.code == 0) << welded.err;
    EXPECT_EQ(job["rejected"].size() == 1, rejected.code == 0) << rejected.err;
    ASSERT_TRUE(welded.code == 0 || rejected.code == 0);
    if (welded.code == rejected.code) continue;
    ++refusals;
    EXPECT_THAT(welded.err + rejected.err, HasSubstr("another name, such as job.copy-1.pipefit"));
  }
  EXPECT_GT(refusals, 0) << "the two never met";
}

TEST_F(Saving, ARefusedProjectLeavesNoSheetOfAPlanThatWasNotSaved) {
  succeed("pipefit plan lot.csv -o job.pipefit && mkfifo tally.csv");
  // The tally is read after the project, and holds the command there.
  Process slow(folder, "pipefit plan job.pipefit --tally tally.csv -o sheet.pdf -o job.pipefit");
  succeed(
      "{ pipefit plan job.pipefit --welded 8 -o job.pipefit >/dev/null; printf 'pipe,length\\nP0001,11\\n' "
      ">&3; } 3>tally.csv");
  EXPECT_EQ(slow.finish().code, 2);
  EXPECT_FALSE(std::filesystem::exists(folder / "sheet.pdf"));
  EXPECT_EQ(json("pipefit plan job.pipefit")["welded"], 8);
}

TEST_F(Saving, AProjectWithOtherWorkIsKeptBesideTheNewOne) {
  succeed("pipefit plan lot.csv -o job.pipefit && pipefit plan lot.csv --keep 15 -o job.pipefit");
  succeed("pipefit plan job.pipefit --welded 8 -o job.pipefit");
  EXPECT_EQ(succeed("ls"), "job.pipefit\nlot.csv\n") << "nothing was at stake so far";
  const std::string welded = read_file(folder / "job.pipefit");
  EXPECT_THAT(run("pipefit plan lot.csv -o job.pipefit").err, HasSubstr("kept as job.old-1.pipefit"));
  EXPECT_TRUE(read_file(folder / "job.old-1.pipefit") == welded);

  EXPECT_THAT(run("pipefit generate --pipes 4 -o other.csv; pipefit plan other.csv -o job.pipefit").err,
              HasSubstr("kept as job.old-2.pipefit"))
      << "it held other scans";
  folder.write("job.pipefit", "unreadable");
  succeed("pipefit plan lot.csv -o job.pipefit");
  EXPECT_EQ(read_file(folder / "job.old-3.pipefit"), "unreadable");
}

TEST_F(Saving, AProjectWithOnlySettingsOfItsOwnIsKeptToo) {
  for (const std::string own : {"--job Riser", "--zone 1-3:0.9", "--tape-diameter 330"}) {
    succeed("rm -f job*; pipefit plan lot.csv -o job.pipefit " + own);
    const std::string before = read_file(folder / "job.pipefit");
    succeed("pipefit plan lot.csv -o job.pipefit");
    EXPECT_TRUE(read_file(folder / "job.old-1.pipefit") == before) << own;
  }
}

TEST_F(Saving, NoOutputReplacesAFileThatTheProjectWasMadeFrom) {
  folder.write("tally.csv", "pipe,length\nP0001,11\n");
  folder.write("gauge.csv", "weld,hilo_mm\n1,0.3\n");
  succeed("mkdir scans; head -21 lot.csv > first.csv; sed 2,21d lot.csv > scans/second.csv");
  succeed(
      "pipefit plan first.csv scans --tally tally.csv -o job.pipefit && pipefit record job.pipefit gauge.csv "
      "-o job.pipefit");
  succeed("mv tally.csv renamed.csv");
  for (const std::string command : {"plan", "log", "inspect", "families", "match"}) {
    for (const std::string input : {"first.csv", "scans/second.csv", "renamed.csv", "gauge.csv"})
      expect_refusal(fmt::format("pipefit {} job.pipefit -o {}", command, input), 2,
                     {input, "would be lost"});
    succeed(fmt::format("pipefit {0} job.pipefit -o out.csv && pipefit {0} job.pipefit -o out.csv", command));
  }
  succeed("for again in 1 2; do pipefit inspect job.pipefit -o P1_N.csv; done");
}

TEST_F(Saving, AProjectOpensFromALongPathAndAfterSqliteHasAnalysedIt) {
  const std::string deep = fmt::format("{0}/{0}/{0}/{0}", std::string(200, 'd'));
  const Json saved =
      json(fmt::format("mkdir -p {0} && pipefit plan lot.csv -o job.pipefit -o {0}/job.pipefit", deep));
  EXPECT_EQ(json(fmt::format("pipefit plan {}/job.pipefit", deep))["welds"], saved["welds"]);
  SQLite::Database((folder / "job.pipefit").string(), SQLite::OPEN_READWRITE).exec("ANALYZE; VACUUM");
  EXPECT_EQ(json("pipefit plan job.pipefit")["welds"], saved["welds"]);
}

TEST_F(Saving, AChangeIsAnnouncedOnlyOnceSavedAndThenNothingFailsTheRun) {
  succeed("pipefit plan lot.csv -o job.pipefit && ln -s /dev/full full.csv");
  const auto length = [&] { return json("pipefit plan job.pipefit")["stalks"][0]["length_m"].get<double>(); };
  const std::string cut = "pipefit plan job.pipefit --cut-back P0005:N:1000 -o job.pipefit";
  const Finished failed = run(cut + " -o full.csv");
  EXPECT_EQ(failed.code, 3);
  EXPECT_THAT(failed.err, ::testing::Not(HasSubstr("back by")));
  EXPECT_EQ(length(), 366);
  succeed(cut + " --json >/dev/full");
  EXPECT_EQ(length(), 365);
  succeed("set -o pipefail; " + cut + " --json | true");
  EXPECT_EQ(length(), 364);
}

TEST_F(Saving, AFileKeepsItsOwnerAndGroupAsFarAsThatIsAllowed) {
  succeed("pipefit plan lot.csv -o job.pipefit");
  succeed(geteuid() == 0 ? "chown 1:2 job.pipefit" : "chgrp $(id -G | tr ' ' '\\n' | tail -1) job.pipefit");
  const std::string rights = succeed("chmod 664 job.pipefit; stat -c '%u %g %a' job.pipefit");
  succeed("pipefit plan job.pipefit --welded 3 -o job.pipefit");
  EXPECT_EQ(succeed("stat -c '%u %g %a' job.pipefit"), rights);
}

TEST_F(Saving, ACutBackOutlivesATallyThatWasMeasuredBeforeIt) {
  const auto length_with = [&](const std::string& tallied, const std::string& options) {
    folder.write("tally.csv", "pipe,length\nP0005," + tallied + '\n');
    const Json plan = json("pipefit plan job.pipefit --tally tally.csv -o job.pipefit " + options);
    return plan["stalks"][0]["length_m"].get<double>() - 29 * 12.2;
  };
  succeed("pipefit plan lot.csv -o job.pipefit");
  EXPECT_NEAR(length_with("12.104", "--cut-back P0005:N:300"), 11.804, 1e-6);
  EXPECT_NEAR(length_with("12.10", ""), 11.8, 1e-6);
  EXPECT_NEAR(length_with("11.81", ""), 11.81, 1e-6) << "it has been measured since";
}

TEST_F(Saving, ALockedProjectIsWaitedForAndThenSaidToBeInUse) {
  succeed("pipefit plan lot.csv -o job.pipefit");
  SQLite::Database other((folder / "job.pipefit").string(), SQLite::OPEN_READWRITE);
  other.exec("BEGIN EXCLUSIVE");
  Process saving(folder, "pipefit plan lot.csv --keep 5 -o job.pipefit");
  expect_refusal("pipefit plan job.pipefit", 2, {"job.pipefit is in use"});
  EXPECT_THAT(saving.finish().err, HasSubstr("job.pipefit is in use"));

  Process patient(folder, "pipefit plan job.pipefit --json");
  usleep(500'000);
  other.exec("COMMIT");
  EXPECT_EQ(Json::parse(patient.finish().out)["welds"].size(), 29);
}

}  // namespace
}  // namespace pipefit::testing
