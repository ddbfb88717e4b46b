#include <gtest/gtest.h>

#include "core/generate.hpp"
#include "support/line_job.hpp"
#include "support/temp_dir.hpp"
#include "workflow/comparison.hpp"
#include "workflow/inputs.hpp"

namespace pipefit::testing {
namespace {

// The planner shares out its work only beyond 2,048 pipes. This suite runs under the thread sanitizer.
TEST(LargeLot, IsReadPlannedAndComparedOnEveryCore) {
  constexpr Pipe pipes = 2100;
  const TempDir folder;
  const std::filesystem::path scans = folder.write(
      "lot.csv", scan_file_of(generate_lot({.pipes = pipes, .points = 32}), ends_of_pipes(0, pipes)));
  LineJob job(open_inputs({&scans, 1}, {}).project);
  Summariser summariser;
  job.pairs.before_planning = [&](const Project& project, const PlanOptions& options) {
    summariser.begin(project, options, job.pairs);
  };
  job.sort();
  const Summary summary = summariser.finish(job.report(), job.pairs);
  EXPECT_EQ(summary.best.welds, pipes - 1);
  EXPECT_TRUE(summary.best.proved_optimal);
  EXPECT_LT(summary.best.worst_mm, summary.orders[2]->verdict.worst_mm);
}

}  // namespace
}  // namespace pipefit::testing
