// Results that a faulty solver might return, and facts that break the rules.

#include "workflow/gate.hpp"

#include <gmock/gmock.h>

#include "support/error_of.hpp"
#include "support/line_job.hpp"
#include "workflow/comparison.hpp"

namespace pipefit::testing {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::Field;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

class Gate : public ::testing::Test {
 protected:
  void SetUp() override {
    job.sort({.limit_mm = 2, .keep = 10, .stalks = 2, .pins = {{"P0009", 9}}, .reach = 4});
    job.make("made 1-2,5-6");
  }

  LineJob job{generate_project({.pipes = 14, .points = 24})};
};

TEST_F(Gate, KeepsNoResultThatContradictsTheLedger) {
  for (const auto& [spoil, phrase] : std::initializer_list<std::pair<void (*)(Edit&), const char*>>{
           {[](Edit& edit) { edit.string().welds[4].step ^= 1U; }, "not there as it was made"},
           {[](Edit& edit) { edit.string().stalks = {{0, 2}, {2, 8}}; }, "not there as it was made"},
           {[](Edit& edit) { edit.string() = {{edit.string().welds[0], edit.string().welds[1]}, {{0, 3}}}; },
            "not there as it was made"},
           {[](Edit& edit) { edit.string().welds.back().loose = edit.string().welds[2].loose; },
            "in it twice"}})
    EXPECT_THAT(error_of<MachineError>([&, change = spoil] { job.make(Change(change)); }),
                AllOf(HasSubstr("nothing was changed"), HasSubstr(phrase)));
  job.project.ledger.set_aside[8] = SetAside::rejected;
  EXPECT_THAT(error_of<MachineError>([&] { pass_gate(job.project, {}); }),
              HasSubstr("P0009 is both in the string and set aside"));
}

TEST_F(Gate, KeepsNoStringThatBreaksTheRulesItWasSolvedUnder) {
  PlanOptions options = job.plan().options;
  EXPECT_NO_THROW(pass_gate(job.project, job.project.rules(options)));
  options.pins = {{"P0009", 10}};
  EXPECT_THAT(error_of<MachineError>([&] { pass_gate(job.project, job.project.rules(options)); }),
              HasSubstr("P0009"));
}

TEST_F(Gate, APinnedPipeMayBeRejectedAndThePinIsReportedUntilItIsChanged) {
  job.make("reject P0009");
  EXPECT_THAT(job.report().rejected, ElementsAre(8));
  EXPECT_THAT(job.report().breaches, ElementsAre(Field(&Breach::rule, Breach::Rule::pin)));
  PlanOptions options = job.plan().options;
  job.sort(options);
  EXPECT_THAT(job.report().breaches, ElementsAre(Field(&Breach::rule, Breach::Rule::pin)));
  options.pins.clear();
  job.sort(options);
  EXPECT_THAT(job.report().breaches, IsEmpty());
  EXPECT_EQ(job.verdict().made, 4);
}

TEST(Facts, APipeTakenEndForEndUnderNoFlipIsReportedAndTheJobGoesOn) {
  LineJob job(generate_project({.pipes = 9, .points = 24}));
  job.sort({.limit_mm = 0.3F, .no_flip = true});
  job.make(fmt::format("took 4:{}:S", job.name_at(8)));
  job.make("welded 2");
  EXPECT_THAT(job.report().breaches, ElementsAre(Field(&Breach::rule, Breach::Rule::turns)));
  EXPECT_LE(job.plan().bound.worst_mm, job.verdict().worst_remaining_mm);
  EXPECT_TRUE(find_shortfall(job.report(), job.pairs));
}

TEST(Facts, ARingsClosingWeldMayBeMadeFirst) {
  LineJob job(generate_project({.pipes = 10, .points = 24}));
  job.sort({.ring = true});
  const String sorted = job.string();
  for (const char* line : {"made 10", "made 4", "made 1", "welded 10"}) {
    job.make(line);
    EXPECT_THAT(job.report().breaches, IsEmpty()) << line;
    EXPECT_EQ(job.string(), sorted) << line;
  }
}

TEST_F(Gate, APipeTakenFromBeyondReachIsRecordedAndReported) {
  job.make("took 3:P0014:N");
  EXPECT_EQ(job.name_at(3), "P0014");
  EXPECT_THAT(job.report().breaches, ElementsAre(Field(&Breach::rule, Breach::Rule::reach)));
  EXPECT_EQ(job.verdict().made, 4);
}

}  // namespace
}  // namespace pipefit::testing
