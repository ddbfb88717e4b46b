#include <gtest/gtest.h>

#include "core/generate.hpp"
#include "support/line_job.hpp"
#include "workflow/comparison.hpp"

namespace pipefit::testing {
namespace {

Project small_project() {
  return new_project(generate_lot({.model = Model::welded, .pipes = 30, .points = 36}), "a generated lot");
}

void expect_the_plain_summary(const PlanOptions& options, const Words& holds = {}) {
  LineJob job(small_project());
  Summariser early;
  job.pairs.before_planning = [&](const Project& project, const PlanOptions& taped) {
    early.begin(project, taped, job.pairs);
  };
  job.make([&](Edit& edit) {
    for (const std::string& pipe : holds) act({"hold", pipe})(edit);
    sort_by(options)(edit);
  });
  const Report report = job.report();
  const Summary summary = early.finish(report, job.pairs), plain = Summariser().finish(report, job.pairs);
  EXPECT_EQ(summary.best.mean_mm, plain.best.mean_mm);
  ASSERT_NE(plain.orders[2], nullptr);
  for (std::size_t k = 0; k < plain.orders.size(); ++k) {
    ASSERT_EQ(summary.orders.at(k) == nullptr, plain.orders.at(k) == nullptr) << k;
    EXPECT_TRUE(!plain.orders.at(k) || summary.orders.at(k)->string() == plain.orders.at(k)->string()) << k;
  }
}

TEST(Summary, ComparesFourOrders) {
  LineJob job(generate_project({.pipes = 60, .points = 16}));
  const auto report_by = [&](const PlanOptions& options) {
    return evaluate(job.tried(sort_by(options)).project);
  };
  const auto figures = [](const Verdict& of) {
    return std::tuple(of.worst_mm, of.mean_mm, of.passing, of.welds, of.turns);
  };
  const Report delivery = report_by({.method = Method::delivery}),
               greedy = report_by({.method = Method::greedy}), best = report_by({});
  Project unrotated = delivery.project;
  for (Weld& weld : unrotated.plan->string.welds) weld.step = 0;
  for (const Report& report : {best, greedy}) {
    const Summary summary = Summariser().finish(report, job.pairs);
    EXPECT_EQ(figures(summary.orders[0]->verdict), figures(evaluate(unrotated).verdict));
    EXPECT_EQ(figures(summary.orders[1]->verdict), figures(delivery.verdict));
    EXPECT_EQ(figures(summary.orders[2]->verdict), figures(greedy.verdict));
    EXPECT_EQ(figures(summary.best), figures(best.verdict));
  }
  EXPECT_LT(best.verdict.worst_mm, greedy.verdict.worst_mm);
  EXPECT_LT(best.verdict.mean_mm, greedy.verdict.mean_mm);
  const Summary half = Summariser().finish(report_by({.keep = 30}), job.pairs);
  EXPECT_EQ(half.orders[2]->verdict.welds, 29);
  EXPECT_LT(half.best.worst_mm, half.orders[2]->verdict.worst_mm);
}

TEST(Summary, BegunEarlyIsThePlainOne) {
  expect_the_plain_summary({});
  expect_the_plain_summary({.method = Method::greedy});
  expect_the_plain_summary({.ring = true});
  expect_the_plain_summary({.keep = 20});
  expect_the_plain_summary({}, {"P0004", "P0008"});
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
