// The command line, the window's script and the window's own command line must all give the same project.

#include <set>

#include "support/open_job.hpp"
#include "support/program_test.hpp"

namespace pipefit::testing {
namespace {

struct Case {
  std::string made_with;  ///< The options that made the project; "scans" for none.
  std::string settings;   ///< Names and values in turn.
  std::string options;    ///< What else is on the command line.
  std::string script;     ///< What the window does after its settings.
};

const std::vector<Case>& cases() {
  static const std::vector<Case> all{
      {"scans", "as-measured on limit 0.7 pipe-length 11 stalks 3 paper letter tape-diameter 320", "", ""},
      {"scans", "points 24 filter-upr 8 clockwise south ring on engine reference", "", ""},
      {"scans", "units mm encoding utf-8 skip-bad on tally tally.csv stalk-length 40 threads 3", "", ""},
      {"scans", "sheet Scans columns length=2 tally tally.csv nominal-diameter 280 depth 10", "", ""},
      {"scans", "keep 9 no-flip on engine opencl", "", ""},
      {"scans", "only-passing on limit 0.45", "", ""},
      {"scans", "method greedy", "", ""},
      {"scans", "tally statuses.csv status-ok Coated status-hold Bent accept P0002:N", "", ""},
      {"scans", "keep 6 mark-error 20mm scan-error 0.02 seam-apart 20 seams-on-datum on ignore-bead 12", "",
       ""},
      {"scans",
       "keep 4 goal passing seam-within 90 seams-on-datum on reach 3 pin P0002@2 max-turns 1 zone 1-2:0.4",
       "", ""},
      {"scans", "keep 12 outside-limit 2.5 max-scf 1.3", "", ""},
      {"scans", "counterbore on min-wall 17 diameter-step 0.2 counterbore-margin 0.02 centre-cuts off", "",
       ""},
      {"scans", "length 60 pipe-length 11 start-with 280.5mm end-with P0004:S pin P0002@last", "", ""},
      {"scans", "counterbore on min-wall 17 bore-sizes 281,282.5", "", ""},
      {"scans",
       "bore-range 279:282 outside-range 320:330 max-out-of-roundness 2.5 max-outside-out-of-roundness 4 "
       "max-wall 26",
       "", ""},
      {"--keep 15 --issue A", "end-with 280.5mm", "", ""},
      {"--keep 15 --issue A", "max-out-of-roundness 2.5", "", ""},
      {"--keep 18 --counterbore --min-wall 17", "", "--welded 2 --reject P0020", "welded 2\nreject P0020"},
      {"--keep 5 --reach 3 --zone 1-1:0.7", "zones zones.csv", "", "pins\nzones 2-3:0.6:sag\nsort"},
      {"--keep 6 --reach 3", "", "--welded 1 --reject P0006", "welded 1\nreject P0006"},
      {"--keep 15", "limit 0.9 paper letter tape-diameter 320", "", ""},
      {"--keep 15", "stalks 6", "", ""},
      {"--keep 15 --stalks 3", "stalk-length 30", "", ""},
      {"--keep 15 --stalk-length 30", "stalks none", "", ""},
      {"--keep 15", "keep 10", "--welded 1 --method best", "welded 1\nsort"},
      {"--keep 15 --issue A", "keep 10", "", ""},
      {"--keep 15 --issue A", "limit 0.4", "", ""},
      {"--keep 15 --issue A", "tape-diameter 330", "", ""},
      {"--keep 15", "keep 15", "--welded 3", "welded 3"},
      {"--keep 15", "keep none ring on", "", "sort"},
      {"--keep 15", "no-flip on stalks 2", "", "sort"},
      {"--keep 15 --limit 0.45", "keep none only-passing on", "--welded 2 --method best", "welded 2\nsort"},
      {"--keep 15", "", "--welded 2 --reject P0020", "welded 2\nreject P0020"},
      {"--keep 15 --limit 0.9", "method best", "--reject P0005", "reject P0005\nsort"},
      {"--method delivery", "", "again.csv --made 5", "made 5\nremeasure again.csv"},
      {"--stalks 4", "tally tally.csv", "again.csv", "remeasure again.csv"},
      {"--only-passing --limit 0.45", "limit 0.5", "", "sort"},
      {"--only-passing --limit 0.45", "only-passing off", "--welded 3 --method best", "welded 3\nsort"},
      {"--ring", "", "--welded 3", "welded 3"},
      {"--ring", "ring off", "--welded 3 --method best", "welded 3\nsort"},
      {"--method greedy", "", "--welded 3 --reject P0001", "welded 3\nreject P0001"},
      {"--keep 15", "job Riser", "--made 2-3,6 --not-made 3 --issue A", "made 2-3,6\nnot-made 3\nissue A"},
      {"--keep 15 --issue A", "", "--hold P0005 --why bent --take 2", "choices hold P0005\ntake 2 bent"},
      {"--keep 15 --hold P0005", "", "--restore P0005 --mend", "restore P0005\nmend"},
      {"--keep 15", "", "--welded 4 --cut-out 2 --cut-back P0005:N:150",
       "welded 4\ncut-out 2\ncut-back P0005:N:150"},
      {"--keep 15", "", "--took 1:P0005:N", "took 1:P0005:N"},
      {"--method greedy", "method delivery", "--welded 3", "welded 3\nsort"},
  };
  return all;
}

Patch patch_of(const std::string& settings) {
  const Words words = split_words(settings);
  Patch patch;
  for (std::size_t at = 0; at < words.size(); at += 2)
    patch.push_back({&find_setting(words[at]), words[at + 1]});
  return patch;
}

/// The job runs in this process, so it must stand in the program's folder.
class SameProject : public ProgramTest {
 protected:
  void SetUp() override {
    setenv("SOURCE_DATE_EPOCH", "1700000000", 1);  // Or midnight might come between two runs.
    succeed(
        "pipefit generate --pipes 20 --points 37 --seed 3 --outside -o lot.csv; pipefit generate --pipes 3 "
        "--points 37 "
        "-o again.csv");
    folder.write("tally.csv", "pipe,length\nP0002,11\nP0007,13.5\n");
    folder.write("statuses.csv", "pipe,status\nP0002,Coated\nP0007,Bent\n");
    folder.write("zones.csv", "from,to,limit_mm,name\n2,3,0.6,sag\n");
    std::filesystem::current_path(folder.path());
  }
  void TearDown() override { std::filesystem::current_path(started_in_); }

  void expect_as_on_the_command_line(OpenJob& open, const std::string& script) {
    open.wait();
    open.run_all(script + "\nsave window.pipefit");
    EXPECT_TRUE(read_file("window.pipefit") == read_file("line.pipefit"));
    std::filesystem::remove("window.pipefit");
  }

 private:
  std::filesystem::path started_in_ = std::filesystem::current_path();
};

TEST_F(SameProject, FromTheCommandLineAndTheWindowOverEveryOption) {
  std::set<const Setting*> covered;

  for (const auto& [made_with, settings, options, script] : cases()) {
    SCOPED_TRACE(fmt::format("{} | {} | {}", made_with, settings, options));
    const bool from_scans = made_with == "scans";
    const std::string input = from_scans ? "lot.csv" : "job.pipefit";
    std::string flags, lines;
    for (const auto& [setting, text, spelling, sha256] : patch_of(settings)) {
      covered.insert(setting);
      flags += fmt::format(" --{}={}", setting->name, text);
      lines += fmt::format("set {} {}\n", setting->name, text);
    }
    if (!from_scans) succeed("rm -f job.pipefit; pipefit plan lot.csv -o job.pipefit " + made_with);
    succeed(fmt::format("rm -f line.pipefit; pipefit plan {} {} {} -o line.pipefit", input, options, flags));
    EXPECT_FALSE(read_file("line.pipefit") == read_file("job.pipefit")) << "the case changes nothing";

    OpenJob scripted;
    scripted.run_all(from_scans ? lines + "open lot.csv" : "open job.pipefit\n" + lines);
    expect_as_on_the_command_line(scripted, script);
    if (from_scans) continue;
    OpenJob given;
    given.job.open({input}, patch_of(settings));
    expect_as_on_the_command_line(given, script);
  }
  EXPECT_EQ(covered.size(), all_settings().size()) << "a setting has no case";
}

TEST_F(SameProject, StalkOptionsThatAreGivenTogetherBothHold) {
  succeed(
      "pipefit plan lot.csv -o job.pipefit; pipefit plan job.pipefit --stalks 6 --stalk-length 200 -o "
      "line.pipefit");
  OpenJob given;
  given.job.open({"job.pipefit"}, patch_of("stalks 6 stalk-length 200"));
  expect_as_on_the_command_line(given, "");
  EXPECT_EQ(given.plan().string.stalks.size(), 6);
}

TEST_F(SameProject, TheWindowDoesNotSaveOverWhatACommandChangedMeanwhile) {
  succeed("pipefit plan lot.csv --keep 15 -o job.pipefit");
  OpenJob open;
  open.run_all("open job.pipefit\nset limit 0.7");
  succeed("pipefit plan job.pipefit --welded 8 -o job.pipefit");
  EXPECT_THAT([&] { open.run("save ./job.pipefit"); },
              ::testing::ThrowsMessage<InputError>(HasSubstr("job.copy-1.pipefit")));
  EXPECT_TRUE(open.job.state().unsaved);
  open.run("save job.copy-1.pipefit");
  EXPECT_EQ(json("pipefit plan job.pipefit")["welded"], 8);
  EXPECT_EQ(json("pipefit plan job.copy-1.pipefit")["limit_mm"], 0.7);

  open.run("save job.pipefit");
  EXPECT_THAT(open.told, HasSubstr("kept as job.old-1.pipefit"));
  EXPECT_EQ(json("pipefit plan job.old-1.pipefit")["welded"], 8);
}

}  // namespace
}  // namespace pipefit::testing
