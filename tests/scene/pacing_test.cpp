// The two parts of the viewer's loop that need no window.

#include <gmock/gmock.h>

#include "support/error_of.hpp"
#include "support/temp_dir.hpp"
#include "ui/commands/script.hpp"
#include "ui/frame_pacer.hpp"

namespace pipefit::testing {
namespace {

TEST(FramePacer, SettlesAfterInputSmoothsOnceAndThenSleeps) {
  FramePacer pacer(false);
  pacer.note_input(1000);
  for (const double ms : {1001, 1002, 1003}) {
    EXPECT_TRUE(pacer.next({ms}, false).value().hurried);
    pacer.note_frame(ms);
  }
  EXPECT_FALSE(pacer.next({.ms = 1100, .rough = true}, false));
  EXPECT_LT(pacer.patience_s({.ms = 1100, .rough = true}), 1);
  EXPECT_FALSE(pacer.next({.ms = 1300, .rough = true}, false).value().hurried);
  EXPECT_FALSE(pacer.next({1400}, false));
  EXPECT_GT(pacer.patience_s({1400}), 60);
}

TEST(FramePacer, SoftwareGlShowsProgressSeldomAndScriptsLetNoTimePass) {
  for (const bool software : {false, true}) {
    FramePacer pacer(software);
    pacer.note_frame(5000);
    pacer.owe(1);
    EXPECT_EQ(pacer.next({.ms = 5050, .busy = true}, false).has_value(), !software);
    EXPECT_TRUE(pacer.next({.ms = 5300, .busy = true}, false));
    pacer.set_moving(true);
    EXPECT_DOUBLE_EQ(pacer.next({.ms = 5050, .busy = true}, false).value().seconds, 0.05);
    EXPECT_LT(pacer.next({5050}, true).value().seconds, 0);
  }
}

TEST(ScriptRunner, WaitsForEachLineUnlessAsyncAndNamesTheLineThatFails) {
  const TempDir folder;
  Script script(folder.write("a.txt", "count\nasync on\ncount\ntry fail\nfail\n"), [] {});
  CommandTable table;
  int counted = 0, shown = 0;
  table.add("count", "", "", [&](const Arguments&) { ++counted; });
  table.add("fail", "", "", [](const Arguments&) { throw InputError("no"); });
  ScriptRunner runner;
  runner.add_commands(table, [] {}, [&](const std::exception&) { ++shown; });
  const auto advance = [&] { runner.advance(script, [&](const Words& words) { table.run(words); }); };
  advance();
  EXPECT_EQ(counted, 0) << "the inputs are not open yet";
  for (int line = 0; line < 2; ++line) {
    runner.note_settled();
    advance();
    advance();
    EXPECT_TRUE(runner.is_strict());
    EXPECT_EQ(counted, 1);
  }
  runner.note_settled();
  advance();
  advance();
  EXPECT_EQ(std::pair(counted, shown), std::pair(2, 1));
  EXPECT_THAT(error_of(advance), ::testing::EndsWith("a.txt, line 5: no"));
}

}  // namespace
}  // namespace pipefit::testing
