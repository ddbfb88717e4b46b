#include <gmock/gmock.h>

#include <algorithm>

#include "lift/analysis.hpp"
#include "lift/stalks.hpp"
#include "support/error_of.hpp"

namespace pipefit::lift {
namespace {

using ::testing::HasSubstr;

const Section section = section_of(Setup{});

std::string refusal(const Setup& setup) {
  return testing::error_of([&] { solve_statics(setup); });
}

/// These conditions single out the solution of a convex problem, whatever method found it.
void expect_at_rest(const Setup& setup, const Statics& statics) {
  const double length = length_of(setup);
  const Beam beam(section_of(setup), length, statics.bearing);
  double scale_n = statics.weight_n;
  for (const SupportState& state : statics.supports) scale_n = std::max(scale_n, std::abs(state.load_n));
  double load = statics.ground_load_n;
  double moment = 0;
  for (std::size_t i = 0; i < statics.bearing.size(); ++i) {
    const Prop& prop = statics.bearing[i];
    moment += beam.load_n(i) * prop.at_m;
    EXPECT_TRUE(prop.clamped || beam.load_n(i) > -1e-8 * scale_n);
  }
  for (std::size_t i = 0; i < setup.supports.size(); ++i) {
    const SupportState& state = statics.supports[i];
    load += state.load_n;
    moment += state.moment_nm;
    EXPECT_NEAR(beam.cut(setup.supports[i].at_m).height_m, setup.supports[i].height_m + state.gap_m, 1e-7);
    EXPECT_EQ(state.load_n * state.gap_m, 0);
  }
  EXPECT_NEAR(load, statics.weight_n, 1e-7 * scale_n);
  EXPECT_NEAR(moment, statics.weight_n * length / 2, 1e-7 * scale_n * length);
  double lowest = 0;
  for (const Station& station : statics.line) {
    lowest = std::min(lowest, station.height_m);
    EXPECT_LE(std::abs(station.stress_pa), statics.stress_pa.value * (1 + 1e-5));
  }
  EXPECT_TRUE(!setup.ground_bears || lowest > -setup.skid_height_m - 1e-7) << lowest;
}

TEST(Analysis, MatchesTheReferenceTable) {
  struct Row {
    std::size_t pipes;
    double span_hz, span_sag_mm, cantilever_hz, cantilever_sag_mm, root_mpa;
  };
  for (const Row& row :
       {Row{1, 11.4395, 2.408, 4.0753, 23.11, 39.2}, Row{2, 2.8599, 38.522, 1.0188, 369.81, 156.8},
        Row{3, 1.2711, 195.017, 0.4528, 1872.17, 352.7}}) {
    const double length = pipe_m * static_cast<double>(row.pipes);
    const Analysis span = analyse(stalk(row.pipes, {skid(0), skid(length)}));
    expect_close(span.modes[0].frequency_hz, row.span_hz);
    expect_close(span.statics.sag_m.value * 1e3, row.span_sag_mm);
    expect_close(span.statics.sag_m.at_m, length / 2);
    for (const double root : {0.0, length}) {
      const Analysis cantilever = analyse(stalk(row.pipes, {clamp(root)}));
      expect_close(cantilever.modes[0].frequency_hz, row.cantilever_hz);
      expect_close(cantilever.statics.sag_m.value * 1e3, row.cantilever_sag_mm);
      expect_close(cantilever.statics.stress_pa.value / 1e6, row.root_mpa);
      EXPECT_NEAR(cantilever.statics.stress_pa.at_m, root, 1e-9);
    }
  }
}

TEST(Statics, WeldStressIsTheExactMomentsAndYieldIsFlagged) {
  const Statics statics = solve_statics(stalk(4, {clamp(0)}));
  ASSERT_EQ(statics.welds.size(), 3);
  for (const WeldStress& weld : statics.welds)
    expect_close(weld.stress_pa, section.weight_n_m * std::pow(48.8 - weld.at_m, 2) / 2 / section.modulus_m3,
                 1e-7);
  EXPECT_GT(statics.line.front().stress_pa, 0) << "the top of a cantilever is in tension";
  EXPECT_FALSE(statics.welds[0].yields);
  EXPECT_THAT(statics.warnings, ::testing::ElementsAre(HasSubstr("yield"), HasSubstr("small-deflection")));
  EXPECT_TRUE(solve_statics(stalk(5, {clamp(0)})).welds[0].yields);
  EXPECT_TRUE(solve_statics(stalk(3, {clamp(0)})).warnings.empty());
  // A weld at a clamp takes the worse side, whichever that is.
  expect_close(solve_statics(stalk(3, {clamp(pipe_m)})).welds[0].stress_pa, 156.8e6);
  expect_close(solve_statics(stalk(3, {clamp(2 * pipe_m)})).welds[1].stress_pa, 156.8e6);
}

TEST(Statics, SkidsOnlyPushAndSlingsOnlyPull) {
  const double span_n = section.weight_n_m * pipe_m;
  const Statics resting = solve_statics(stalk(2, {skid(24.4), skid(0), skid(12.2), hook(5, -0.1)}));
  expect_close(resting.supports[0].load_n, span_n * 3 / 8, 1e-9);
  expect_close(resting.supports[2].load_n, span_n * 10 / 8, 1e-9);
  EXPECT_FALSE(resting.supports[3].bears);
  EXPECT_TRUE(resting.lift_off_m.empty());
  const lift::Setup unraised{
      .pipe_lengths_m = {20},
      .supports = {{SupportKind::skid, 0}, {SupportKind::hook, 10}, {SupportKind::skid, 20}}};
  EXPECT_TRUE(solve_statics(unraised).lift_off_m.empty());

  const Statics lifted = solve_statics(stalk(2, {skid(24.4), skid(12.2), hook(0, 1)}));
  expect_close(lifted.supports[2].load_n, span_n, 1e-9);
  expect_close(lifted.supports[1].gap_m, 0.5 - 0.038522);
  expect_close(lifted.sag_m.value, 0.038522);
  EXPECT_THAT(lifted.lift_off_m, ::testing::ElementsAre(24.4));
}

TEST(Statics, AnEndLiftedFromTheGroundFollowsTheClosedForm) {
  lift::Setup setup = stalk(20, {hook(0, 1)});
  setup.skid_height_m = 0;
  setup.ground_bears = true;
  const Statics statics = solve_statics(setup);
  expect_at_rest(setup, statics);
  const double lifted_m = std::pow(24 * section.rigidity_nm2 / section.weight_n_m, 0.25);
  expect_close(statics.supports[0].load_n, section.weight_n_m * lifted_m / 2);
  EXPECT_THAT(statics.lift_off_m, ::testing::ElementsAre(::testing::DoubleNear(lifted_m, 1.6)));
}

TEST(Statics, AStalkHungByItsMiddleHangsLevel) {
  for (const auto& supports : {std::vector{hook(12.2, 2)}, std::vector{skid(1), hook(12.2, 2), skid(20)}}) {
    const Analysis analysis = analyse(stalk(2, supports));
    EXPECT_NEAR(analysis.statics.line.front().height_m, 2 - 0.02311, 1e-5);
    EXPECT_NEAR(analysis.statics.line.back().height_m, 2 - 0.02311, 1e-5);
    EXPECT_THAT(analysis.statics.warnings, ::testing::ElementsAre(HasSubstr("balances")));
    EXPECT_GT(analysis.modes[0].frequency_hz, 0.01);
  }
}

TEST(Statics, RandomStalksComeToRest) {
  Random random(1);
  int solved = 0;
  for (int trial = 0; trial < 1500 && !HasFailure(); ++trial) {
    SCOPED_TRACE(trial);
    const lift::Setup setup = random_stalk(random);
    if (const std::string message = refusal(setup); message != "no error") {
      EXPECT_THAT(message, HasSubstr("tip over"));
      continue;
    }
    expect_at_rest(setup, solve_statics(setup));
    ++solved;
  }
  EXPECT_GT(solved, 1400);
}

TEST(Setup, BadOnesAreRefusedByName) {
  EXPECT_THAT(refusal(stalk(1, {})), HasSubstr("unsupported"));
  EXPECT_THAT(refusal(stalk(1, {skid(0), hook(6, 1)})), HasSubstr("tip over"));
  EXPECT_THAT(refusal(stalk(1, {skid(7)})), HasSubstr("tip over"));
  EXPECT_THAT(refusal(stalk(1, {skid(3), skid(9), hook(3, 1)})), HasSubstr("two supports are at one point"));
  EXPECT_THAT(refusal(stalk(1, {skid(3), hook(12.3, 1)})), HasSubstr("hook at 12.3 m is beyond the end"));
  EXPECT_THAT(refusal(stalk(1, {skid(-1), skid(9)})), HasSubstr("beyond the end"));
  EXPECT_THAT(refusal(stalk(1, {skid(NAN), skid(9)})), HasSubstr("beyond the end"));
  EXPECT_THAT(refusal(stalk(1, {skid(1), hook(9, INFINITY)})), HasSubstr("height of the hook"));
  EXPECT_THAT(refusal(stalk(0, {clamp(0)})), HasSubstr("1 to 500 pipes"));
  EXPECT_THAT(refusal(stalk(501, {clamp(0)})), HasSubstr("1 to 500 pipes"));
  EXPECT_EQ(refusal(stalk(3, {skid(0), skid(36.6)})), "no error") << "though 3 × 12.2 rounds below 36.6";

  lift::Setup setup = stalk(2, {clamp(0)});
  setup.neighbours = {{10, 2}};
  const std::vector<std::pair<double*, std::string>> positive{
      {&setup.wall_m, "wall"},
      {&setup.outside_diameter_m, "diameter"},
      {&setup.pipe_lengths_m[1], "length"},
      {&setup.steel.youngs_modulus_pa, "modulus"},
      {&setup.steel.density_kg_m3, "density"},
      {&setup.steel.yield_pa, "yield"},
      {&setup.sling_length_m, "sling"},
      {&setup.neighbours[0].length_m, "another stalk"}};
  for (const auto& [field, name] : positive) {
    const double good = *field;
    for (const double bad : std::array<double, 4>{0, -1, NAN, INFINITY}) {
      *field = bad;
      EXPECT_THAT(refusal(setup), HasSubstr(name));
    }
    *field = good;
  }
  setup.wall_m = 0.4;
  EXPECT_THAT(refusal(setup), HasSubstr("wall must be 0.1 to 304.8 mm"));
}

TEST(Setup, DefaultSkidsAndHooksCarryTheStalkGently) {
  for (const std::size_t pipes : std::array<std::size_t, 5>{1, 2, 7, 40, 100}) {
    for (const double diameter : {0.1143, 0.2819, 1.2192}) {
      lift::Setup setup = stalk(pipes, {});
      setup.outside_diameter_m = diameter;
      setup.supports = default_skids(setup);
      EXPECT_LT(solve_statics(setup).sag_m.value, 0.01);
      const auto hooks = default_hooks(setup, 2);
      setup.supports.insert(setup.supports.end(), hooks.begin(), hooks.end());
      const Statics statics = solve_statics(setup);
      EXPECT_EQ(statics.bearing.size(), hooks.size());
      EXPECT_LT(statics.stress_pa.value, 0.26 * setup.steel.yield_pa);
    }
  }
}

}  // namespace
}  // namespace pipefit::lift
