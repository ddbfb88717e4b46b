// Each project in tests/cli/format-1 was saved by release 1.0, from simulated scans. The file beside it holds
// what that release printed for `plan --json` and `inspect --json`. Neither may ever change.
//
// "past-a-turn" has polar sweeps of up to three turns, whose later passes a new scan would have merged.
// "edges" has a scan just within each threshold for gaps, counts and spikes, and one just beyond it, so it
// fails if a later rule for cleaning reaches a stored scan.
//
// Those in tests/cli/format-2 are jobs in progress that release 1.1 saved, beside what it printed for `plan
// --json` and `log --json`.

#include <fmt/format.h>

#include "support/program_test.hpp"

namespace pipefit::testing {
namespace {

/// Later releases may add keys, and reword notes and advice. Sines differ in their last bits between
/// machines.
void expect_to_hold(const Json& now, const Json& then, const std::string& path) {
  ASSERT_TRUE(!then.is_array() || now.size() == then.size()) << path;
  if (then.is_number_float()) {
    EXPECT_NEAR(now.get<double>(), then.get<double>(), 1e-4) << path;
  } else if (then.is_primitive()) {
    EXPECT_EQ(now, then) << path;
  } else {
    for (const auto& [key, value] : then.items())
      if (key != "notes" && (key != "warnings" || path.starts_with("/inspect")))
        expect_to_hold(then.is_array() ? now.at(std::stoul(key)) : now.at(key), value,
                       fmt::format("{}/{}", path, key));
  }
}

class Format1 : public ProgramTest, public ::testing::WithParamInterface<std::string> {};

TEST_P(Format1, OpensToTheSameWeldsWithoutAWriteAndSavesInTodaysFormat) {
  const std::string fixture = source_path("tests/cli/format-1/" + GetParam());
  const std::string bytes = read_file(fixture + ".pipefit");
  const Json then = Json::parse(read_file(fixture + ".json"));
  folder.write("job.pipefit", bytes);
  const Json opened = {{"plan", json("pipefit plan job.pipefit")},
                       {"inspect", json("pipefit inspect job.pipefit")}};
  expect_to_hold(opened, then, "");
  EXPECT_EQ(opened["plan"]["notes"].size(), then["plan"]["notes"].size());
  EXPECT_TRUE(read_file(folder / "job.pipefit") == bytes);
  EXPECT_EQ(succeed("ls -A"), "job.pipefit\n");

  succeed("pipefit match job.pipefit -o before.npy && pipefit plan job.pipefit -o job.pipefit");
  EXPECT_EQ(std::pair(bytes[63], read_file(folder / "job.pipefit")[63]), std::pair('\1', '\3'));
  EXPECT_EQ(json("pipefit plan job.pipefit"), opened["plan"]);
  EXPECT_EQ(json("pipefit inspect job.pipefit"), opened["inspect"]);
  succeed("pipefit match job.pipefit -o after.npy && cmp before.npy after.npy");
  EXPECT_EQ(json("pipefit plan job.pipefit --welded 4")["welds"][3]["mark_deg"],
            then["plan"]["welds"][3]["mark_deg"]);
}

INSTANTIATE_TEST_SUITE_P(Fixtures, Format1,
                         ::testing::Values("dirty-xy", "clockwise", "filtered", "ring", "made", "rejected",
                                           "by-hand", "past-a-turn", "edges", "as-measured"));

/// The changes that CHANGELOG.md lists: a weld that awaits a scan has no figures and does not count as
/// failing, and one that measures over its limit fails.
void upgrade(Json& plan) {
  int awaiting = 0, failing = 0;
  for (Json& weld : plan["welds"]) {
    if (weld["measured_mm"].is_number() && weld["measured_mm"] > weld["limit_mm"]) weld["passes"] = false;
    failing += weld["passes"] == false && weld["awaiting_scan"] == false ? 1 : 0;
    if (weld["awaiting_scan"] == false) continue;
    ++awaiting;
    for (const char* key :
         {"hilo_mm", "judged_mm", "rotation_deg", "mark_deg", "tape_mm", "window_below_deg",
          "window_above_deg", "window_below_mm", "window_above_mm", "worst_at_deg", "worst_at_mm"})
      weld[key] = nullptr;
  }
  plan["awaiting"] = awaiting;
  plan["failing"] = failing;
  if (awaiting > 0)
    for (const char* key : {"mean_mm", "failing_lower_bound"}) plan.erase(key);
  // That of a revision which printed no mark for the weld.
  if (plan["revision"] == "C")
    for (const char* key : {"mark_deg", "tape_mm"}) plan["changes"][0]["was"][key] = nullptr;
}

class Format2 : public Format1 {};

TEST_P(Format2, OpensWholeSavesInTodaysFormatAndGoesOn) {
  const std::string fixture = source_path("tests/cli/format-2/" + GetParam());
  const std::string bytes = read_file(fixture + ".pipefit");
  Json then = Json::parse(read_file(fixture + ".json"));
  upgrade(then["plan"]);
  folder.write("job.pipefit", bytes);
  const auto printed = [&] {
    return Json{{"plan", json("pipefit plan job.pipefit")}, {"log", json("pipefit log job.pipefit")}};
  };
  const Json opened = printed();
  expect_to_hold(opened, then, "");
  for (const char* output : {"plan", "log"})
    EXPECT_EQ(opened[output]["warnings"].size(), then[output]["warnings"].size());
  EXPECT_TRUE(read_file(folder / "job.pipefit") == bytes);

  succeed("pipefit plan job.pipefit -o job.pipefit");
  EXPECT_EQ(std::pair(bytes[63], read_file(folder / "job.pipefit")[63]), std::pair('\2', '\3'));
  EXPECT_EQ(printed(), opened);
  EXPECT_EQ(json("pipefit plan job.pipefit --made 5")["welds"][4]["mark_deg"],
            then["plan"]["welds"][4]["mark_deg"]);
}

using OldWindows = ProgramTest;

TEST_F(OldWindows, ThatReachTheSeamsAreNamedUntilTheRuleChanges) {
  folder.write("job.pipefit", read_file(source_path("tests/cli/format-2/yard.pipefit")));
  const auto sheet = [&](const std::string& options) {
    return succeed("pipefit plan job.pipefit -o sheet.pdf " + options +
                   " > /dev/null; pdftotext sheet.pdf -");
  };
  EXPECT_THAT(sheet(""), HasSubstr("hi-lo alone"));
  EXPECT_THAT(sheet("--seam-apart 5"), ::testing::Not(HasSubstr("hi-lo alone")));
}

INSTANTIATE_TEST_SUITE_P(Fixtures, Format2,
                         ::testing::Values("line", "yard", "counterbore", "issued-cuts", "ring"));

}  // namespace
}  // namespace pipefit::testing
