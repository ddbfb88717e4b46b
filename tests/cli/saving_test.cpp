#include <SQLiteCpp/Database.h>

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
