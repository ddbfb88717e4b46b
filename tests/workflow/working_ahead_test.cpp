#include <gtest/gtest.h>

#include "core/generate.hpp"
#include "support/line_job.hpp"
#include "workflow/early_summary.hpp"

namespace pipefit::testing {
namespace {

Project small_project() {
  return new_project(generate_lot({.model = Model::welded, .pipes = 30, .points = 36}), "a generated lot");
}

void expect_the_plain_summary(const Sort& sort) {
  LineJob job(small_project());
  EarlySummary early;
  job.pairs.before_planning(
      [&](const Project& project, const PlanOptions& options) { early.begin(project, options, job.pairs); });
  job.make(sort);
  const Summary summary = early.finish(job.project, job.pairs);
  const Summary plain =
      summarise(job.project.scanned(), job.pairs.of(job.project, job.plan().options, {}), job.plan());
  EXPECT_EQ(summary.best, plain.best);
  ASSERT_NE(plain.strings[2], nullptr);
  for (std::size_t k = 0; k < plain.strings.size(); ++k) {
    ASSERT_EQ(summary.strings.at(k) == nullptr, plain.strings.at(k) == nullptr) << k;
    EXPECT_TRUE(!plain.strings.at(k) || *summary.strings.at(k) == *plain.strings.at(k)) << k;
  }
}

TEST(EarlySummary, IsThePlainSummary) {
  expect_the_plain_summary({});
  expect_the_plain_summary({{.method = Method::greedy}});
  expect_the_plain_summary({{.ring = true}});
  expect_the_plain_summary({{.keep = 20}});
}

TEST(EarlySummary, IsDoneAgainIfThePlanLeavesPipesOut) {
  expect_the_plain_summary({.holds = {3, 7}});
}

TEST(Matcher, OpensAClosedDeviceAgain) {
  const Project project = small_project();
  Matcher matcher({EngineKind::opencl}, {[](const std::string& /*note*/) {}, [](double /*share*/) {}});
  const PartnerLists before = matcher.find_partners(project.scanned(), {}, {});
  matcher.close_meanwhile();
  EXPECT_EQ(matcher.find_partners(project.scanned(), {}, {}), before);
  EXPECT_EQ(matcher.engine().name(), "opencl");
}

}  // namespace
}  // namespace pipefit::testing
