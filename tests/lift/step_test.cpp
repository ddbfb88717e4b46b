#include <glm/geometric.hpp>
#include <glm/gtc/quaternion.hpp>

#include "bench/lift_bench.hpp"
#include "lift/host_stepper.hpp"
#include "lift/on_device.hpp"
#include "lift/stalks.hpp"
#include "lift/stepper.hpp"

namespace pipefit::lift {
namespace {

using KernelStep = OnDevice;
using Stepping = OnDevice;

void expect_steps_agree(opencl::Device& device, Sums sums, std::size_t nodes, std::size_t modes) {
  Random random(nodes);
  Basis basis = synthetic_basis(nodes, modes, modes);
  basis.oscillators[0].damping_ratio = 1;
  basis.oscillators.back().limit = 0.01F;
  Stepper stepper(device, device.make_queue(), basis, sums);
  // The first turns the nodes by less than 0.1 rad, and the last by more than 1.
  for (const auto& [conditions, size] : {std::pair{Conditions{}, 0.1},
                                         {{.warped = false, .damped = false, .line_load_n_m = {9, 0, 0}}, 1},
                                         {{.line_load_n_m = {30, -90, 60}}, 3}}) {
    std::vector<ModeState> states(modes);
    for (ModeState& state : states) state = {random.uniform(-size, size), random.uniform(-size, size)};
    stepper.set_conditions(conditions);
    stepper.set_states(states);
    HostStepper<double> reference(basis, conditions, states);
    const Hand hand{static_cast<std::uint32_t>(nodes - 2), 0.3F, {20, 30, -10}, {5, 1, -1}, 50};
    for (const float dt : {frame_s, 0.1F}) {
      stepper.step(dt, hand);
      reference.step(dt, hand);
      EXPECT_LT(greatest_difference(stepper.read_nodes(), reference.nodes()), 1e-5)
          << nodes << " × " << modes;
    }
  }
}

TEST_F(KernelStep, SerialSumsAgreeWithTheHost) {
  expect_steps_agree(device, Sums::serial, 2, 2);
  expect_steps_agree(device, Sums::serial, 33, 7);
}

TEST_F(KernelStep, SharedSumsAgreeWithTheHost) {
  expect_steps_agree(device, Sums::shared, 37, 11);
}

TEST_F(KernelStep, SmallDevicesAgreeWithTheHost) {
  device.lower_limits(64, 32 << 10);
  expect_steps_agree(device, Sums::shared, 33, 9);
  device.lower_limits(1, 1 << 10);
  expect_steps_agree(device, Sums::shared, 5, 3);
}

TEST_F(Stepping, ManyModesAgreeWithTheHost) {
  expect_steps_agree(device, Sums::shared, 301, 263);
  expect_steps_agree(device, Sums::serial, 301, 263);
}

TEST_F(Stepping, ATipLoadedCantileverFollowsTheElastica) {
  lift::Setup setup = stalk(1, {clamp(0)});
  setup.damping_ratio = 0.7;
  const Basis basis = basis_of(analyse(setup));
  Stepper stepper(device, queue, basis, sums_for(device));
  const glm::dvec3 rest = basis.rest.back().position;
  struct Row {
    double load, drop, pull_in, linear_percent, allowed_percent;
  };
  for (const Row& row : {Row{0.5, 0.16214, 0.01592, 1.66, 0.5}, Row{1, 0.30172, 0.05643, 6.47, 2},
                         Row{2, 0.49346, 0.16064, 23.6, 5.5}}) {
    for (const glm::dvec3 down : {glm::dvec3(0, -1, 0), glm::dvec3(0, 0, 1), glm::dvec3(0, 0.6, -0.8)}) {
      const Hand at_tip{static_cast<std::uint32_t>(basis.rest.size() - 2), 1,
                        down * row.load * section_of(setup).rigidity_nm2 / (pipe_m * pipe_m)};
      const auto error_percent = [&](bool warped) {
        stepper.set_conditions({.warped = warped});
        for (int frame = 0; frame < 60; ++frame) stepper.step(frame_s, at_tip);
        const glm::dvec3 moved = (glm::dvec3(stepper.read_nodes().back().position) - rest) / pipe_m;
        return 100 * glm::distance(moved, down * row.drop - glm::dvec3(row.pull_in, 0, 0));
      };
      EXPECT_LT(error_percent(true), row.allowed_percent);
      EXPECT_NEAR(error_percent(false), row.linear_percent, 0.05);
    }
  }
}

TEST_F(Stepping, AnUndampedSwingKeepsItsAmplitudeAndPeriod) {
  lift::Setup setup = stalk(2, {skid(0), skid(24.4)});
  setup.damping_ratio = 0;
  const Analysis analysis = analyse(setup);
  const Basis basis = basis_of(analysis);
  Stepper stepper(device, queue, basis, sums_for(device));
  std::vector states(basis.oscillators.size(), ModeState(0));
  states[0].x = 10;
  stepper.set_states(states);
  const auto start = stepper.read_nodes();
  const auto dt = static_cast<float>(1 / (21 * analysis.modes[0].frequency_hz));
  for (int frame = 0; frame < 2100; ++frame) stepper.step(dt, {});
  const std::size_t middle = start.size() / 2;
  const float amplitude = glm::distance(start[middle].position, basis.rest[middle].position);
  EXPECT_GT(amplitude, 0.2);
  EXPECT_LT(glm::distance(stepper.read_nodes()[middle].position, start[middle].position), 1e-3 * amplitude);
}

TEST_F(Stepping, ALineLoadBendsAndStressesThePipeAsItsWeightDoes) {
  const Analysis analysis = analyse(stalk(1, {clamp(0)}));
  Stepper stepper(device, queue, basis_of(analysis), sums_for(device));
  const double weight = section_of(analysis.setup).weight_n_m;
  stepper.set_conditions({.line_load_n_m = {0, weight, -weight}});  // Gravity, turned towards -z.
  for (int step = 0; step < 5; ++step) stepper.step(10, {});
  const auto nodes = stepper.read_nodes();
  EXPECT_NEAR(nodes.back().position.y, 0, 3e-5);
  EXPECT_NEAR(nodes.back().position.z, -0.02311, 3e-5);
  EXPECT_NEAR(nodes.front().stress_mpa.x, 0, 0.1);
  EXPECT_NEAR(nodes.front().stress_mpa.y, 39.2, 0.1);
  const glm::vec4 tip = nodes.back().orientation;
  const glm::vec3 axis = glm::quat(tip.w, glm::vec3(tip)) * glm::vec3(1, 0, 0);
  EXPECT_NEAR(axis.y, 0, 1e-5);
  EXPECT_NEAR(axis.z, analysis.statics.line.back().slope, 1e-5);
}

TEST_F(Stepping, TheBenchVerifiesAndReportsWhatItRan) {
  const BenchFigures figures = bench(device, {.pipes = 10, .nodes = 320, .modes = 50});
  EXPECT_EQ(figures.stalk_modes, analyse(bench_stalk(10)).modes.size());
  EXPECT_EQ(figures.step_bytes, 320 * 50 * 48);
  EXPECT_GT(figures.greatest_error, 0);
  EXPECT_LT(figures.greatest_error, 1e-5);
}

}  // namespace
}  // namespace pipefit::lift
