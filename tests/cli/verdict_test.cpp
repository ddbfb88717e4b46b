// Every output gives a weld the same result.

#include <fmt/format.h>

#include "support/program_test.hpp"

namespace pipefit::testing {
namespace {

class OneVerdict : public ProgramTest {
 protected:
  void SetUp() override {
    succeed(
        "pipefit generate --pipes 6 --points 72 -o lot.csv; pipefit plan lot.csv --limit 2 --strict -o "
        "job.pipefit");
  }

  /// Of weld 2, in the plan's and the log's JSON and CSV.
  void expect_result(const std::string& result) {
    for (const std::string command : {"plan", "log"}) {
      const Json weld = json("pipefit " + command + " job.pipefit")["welds"][1];
      EXPECT_EQ(weld["result"], result) << command;
      EXPECT_EQ(weld["passes"], result == "pass") << command;
      succeed(fmt::format("pipefit {0} job.pipefit -o {0}.csv -o {0}.pdf", command));
      EXPECT_THAT(succeed(fmt::format("grep -E '^(weld,)?2,' {}.csv", command)), HasSubstr("," + result))
          << command;
      EXPECT_EQ(run(fmt::format("pdftotext {}.pdf - | grep -q FAIL", command)).code == 0, result == "fail")
          << command;
    }
    const Json plan = json("pipefit plan job.pipefit");
    EXPECT_EQ(plan["failing"], result == "fail" ? 1 : 0);
    EXPECT_EQ(plan["awaiting"], result == "awaiting" ? 1 : 0);
    EXPECT_EQ(run("pipefit plan job.pipefit --strict").code == 0, result == "pass");
  }
};

TEST_F(OneVerdict, AReadingOverTheLimitFailsItsWeldUntilThatIsCutOut) {
  expect_result("pass");
  folder.write("gauge.csv", "weld,hilo_mm\n2,2.4\n");
  succeed("pipefit record job.pipefit gauge.csv -o job.pipefit");
  expect_result("fail");
  EXPECT_THAT(succeed("pipefit plan job.pipefit --report report.pdf > /dev/null; pdftotext report.pdf -"),
              HasSubstr("2.400 mm"));
  succeed("pipefit plan job.pipefit --cut-out 2 -o job.pipefit");
  expect_result("awaiting");
  EXPECT_TRUE(json("pipefit plan job.pipefit")["welds"][1]["mark_deg"].is_null());
  EXPECT_EQ(json("pipefit plan job.pipefit")["lower_bound_mm"], 0);
}

}  // namespace
}  // namespace pipefit::testing
