// Suites named Kernel... are small enough for Oclgrind.

#include <gtest/gtest.h>

#include <algorithm>
#include <glm/geometric.hpp>
#include <glm/gtc/quaternion.hpp>
#include <numbers>

#include "core/errors.hpp"
#include "embedded/embedded.hpp"
#include "lift/bench.hpp"
#include "lift/host_stepper.hpp"
#include "lift/simulation.hpp"
#include "opencl/device_list.hpp"
#include "opencl/launch.hpp"
#include "stalks.hpp"

namespace pipefit::lift {
namespace {

constexpr float frame_s = 1.0F / 60;

struct OnDevice : testing::Test {
  opencl::Device device{opencl::choose_device()};
  cl::CommandQueue queue = device.make_queue();
};
using KernelNode = OnDevice;
using KernelStep = OnDevice;
using KernelClearance = OnDevice;
using Motion = OnDevice;

TEST_F(KernelNode, GivesTheSurfaceBetweenTwoNodes) {
  const cl::Program program(device.context(), std::string(embedded_file("lift_node.cl")) + R"(
      kernel void top(global const LiftNode* nodes, global float4* out) {
        const LiftNode node = lift_between(nodes[0], nodes[1], 0.5f);
        out[0] = (float4)(node.position.xyz, node.at_m);
        out[1] = (float4)(lift_normal(node, (float2)(1.0f, 0.0f)), lift_stress_mpa(node, (float2)(0.6f, 0.8f)));
      })",
                            true);
  cl::Kernel kernel(program, "top");
  // The second has turned a right angle about z, and its quaternion has the other sign.
  const float root_half = std::sqrt(0.5F);
  const std::vector<Node> nodes{{}, {{2, 4, 6, 0}, {0, 0, -root_half, -root_half}, {10, 20}, 8}};
  const cl::Buffer out = opencl::make_buffer<glm::vec4>(device, 2);
  opencl::launch(queue, kernel, 1, 1, opencl::upload(device, queue, nodes), out);
  const auto found = opencl::read<glm::vec4>(queue, out, 2);
  EXPECT_LT(glm::distance(found[0], {1, 2, 3, 4}), 1e-5);
  EXPECT_LT(glm::distance(found[1], {-root_half, root_half, 0, 11}), 1e-5);
}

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

/// The distance to a convex set is convex, so a search by thirds inside another finds the least.
double searched_distance(const Segment& a, const Segment& b) {
  const auto least = [](const auto& distance) {
    double low = 0;
    double high = 1;
    while (high - low > 1e-9) {
      const double third = (high - low) / 3;
      if (distance(low + third) < distance(high - third))
        high -= third;
      else
        low += third;
    }
    return distance(low);
  };
  return least([&](double s) {
    return least(
        [&](double t) { return glm::distance(glm::mix(a.from, a.to, s), glm::mix(b.from, b.to, t)); });
  });
}

/// Checks the host and the kernel against the search, and returns what the kernel found.
Clearance checked_clearance(opencl::Device& device, std::vector<glm::dvec3> points,
                            const std::vector<Segment>& stalks) {
  const Surroundings surroundings{stalks, 0.25, -20};
  std::vector<Node> nodes;
  std::vector<double> at_m;
  for (glm::dvec3& point : points) {
    at_m.push_back(static_cast<double>(nodes.size()));
    nodes.push_back({.position = {point, 0}, .at_m = static_cast<float>(at_m.back())});
    point = nodes.back().position;
  }
  double least = INFINITY;
  double lowest = points[0].y;
  for (std::size_t i = 1; i < points.size(); ++i) {
    lowest = std::min(lowest, points[i].y);
    for (const Segment& other : stalks)
      least = std::min(least, searched_distance({points[i - 1], points[i]}, other));
  }
  const cl::CommandQueue queue = device.make_queue();
  const Clearance found =
      DeviceClearance(device, queue, surroundings, nodes.size()).find(opencl::upload(device, queue, nodes));
  for (const Clearance& clearance : {find_clearance(surroundings, points, at_m), found}) {
    EXPECT_NEAR(clearance.ground.distance_m, lowest + 19.75, 1e-6);
    EXPECT_EQ(points.at(static_cast<std::size_t>(clearance.ground.at_m)).y, lowest);
    EXPECT_EQ(clearance.stalks.has_value(), !stalks.empty());
    if (!clearance.stalks) continue;
    const auto& [distance, at, here, there] = *clearance.stalks;
    EXPECT_NEAR(distance, least - 0.5, 1e-5);
    EXPECT_NEAR(glm::distance(here, there), least, 1e-5);
    EXPECT_LT(searched_distance({there, there}, stalks.at(clearance.neighbour)), 1e-5);
    const auto segment = std::min(static_cast<std::size_t>(at), points.size() - 2);
    EXPECT_LT(glm::distance(here, glm::mix(points[segment], points[segment + 1], at - at_m[segment])), 1e-3);
  }
  return found;
}

TEST_F(KernelClearance, ParallelTouchingCrossingAndPointLikeSegments) {
  const auto against = [&](const Segment& other) {
    return checked_clearance(device, {{0, 0, 0}, {4, 0, 0}}, {other});
  };
  EXPECT_FALSE(against({{1, 0, 2}, {3, 0, 2}}).contact());
  EXPECT_FALSE(against({{9, 0, 1}, {-9, 0, 1}}).contact());
  EXPECT_FALSE(against({{6, 0, 0}, {9, 0, 0}}).contact());
  EXPECT_FALSE(against({{-3, 1e-4, 0.501}, {9, -1e-4, 0.501}}).contact());
  EXPECT_FALSE(against({{2, 1, 1}, {2, 1, 1}}).contact());
  EXPECT_TRUE(against({{-1, 0, 0.5}, {2, 0, 0.5}}).contact());
  EXPECT_TRUE(against({{4.5, 0, 0}, {9, 0, 0}}).contact());
  EXPECT_TRUE(against({{1, 0, 0}, {2, 0, 0}}).contact());
  EXPECT_TRUE(against({{1, -1, -1}, {3, 1, 1}}).contact());
  EXPECT_TRUE(against({{-3, 1e-3, 0}, {9, -1e-3, 0}}).contact());
  EXPECT_FALSE(checked_clearance(device, {{1, 1, 1}, {1, 1, 1}}, {{{0, 0, 0}, {4, 0, 0}}}).contact());
  EXPECT_TRUE(checked_clearance(device, {{0, 0, 0}, {4, -19.75, 0}}, {}).contact());
}

TEST_F(KernelClearance, RandomChainsAgreeWithBruteForce) {
  Random random(3);
  const auto within = [&](double size) {
    return glm::dvec3{random.uniform(-size, size), random.uniform(-size, size), random.uniform(-size, size)};
  };
  for (const std::size_t group : std::array<std::size_t, 2>{64, 1}) {
    device.lower_limits(group, 32 << 10);
    for (const std::size_t count : std::array<std::size_t, 7>{2, 2, 2, 3, 9, 65, 66}) {
      std::vector points{within(3)};
      while (points.size() < count) points.push_back(points.back() + within(1));
      checked_clearance(device, points,
                        {{within(9), within(9)}, {within(9), within(9)}, {within(9), within(9)}});
    }
  }
}

TEST_F(Motion, ManyModesAgreeWithTheHost) {
  expect_steps_agree(device, Sums::shared, 301, 263);
  expect_steps_agree(device, Sums::serial, 301, 263);
}

TEST_F(Motion, ATipLoadedCantileverFollowsTheElastica) {
  lift::Setup setup = stalk(1, {clamp(0)});
  setup.damping_ratio = 0.7;
  Simulation simulation(device, queue, analyse(setup));
  const glm::dvec3 rest = simulation.read_nodes().back().position;
  struct Row {
    double load, drop, pull_in, linear_percent, allowed_percent;
  };
  for (const Row& row : {Row{0.5, 0.16214, 0.01592, 1.66, 0.5}, Row{1, 0.30172, 0.05643, 6.47, 2},
                         Row{2, 0.49346, 0.16064, 23.6, 5.5}}) {
    for (const glm::dvec3 down : {glm::dvec3(0, -1, 0), glm::dvec3(0, 0, 1), glm::dvec3(0, 0.6, -0.8)}) {
      const auto error_percent = [&](bool warped) {
        simulation.set_warped(warped);
        simulation.push(pipe_m, down * row.load * section_of(setup).rigidity_nm2 / (pipe_m * pipe_m));
        for (int frame = 0; frame < 60; ++frame) simulation.step(frame_s);
        const glm::dvec3 moved = (glm::dvec3(simulation.read_nodes().back().position) - rest) / pipe_m;
        return 100 * glm::distance(moved, down * row.drop - glm::dvec3(row.pull_in, 0, 0));
      };
      EXPECT_LT(error_percent(true), row.allowed_percent);
      EXPECT_NEAR(error_percent(false), row.linear_percent, 0.05);
    }
  }
}

TEST_F(Motion, AnUndampedSwingKeepsItsAmplitudeAndPeriod) {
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

TEST_F(Motion, ALineLoadBendsAndStressesThePipeAsItsWeightDoes) {
  const Analysis analysis = analyse(stalk(1, {clamp(0)}));
  Simulation simulation(device, queue, analysis);
  const double weight = section_of(analysis.setup).weight_n_m;
  simulation.set_line_load({0, weight, -weight});  // Gravity, turned towards -z.
  for (int step = 0; step < 5; ++step) simulation.step(10);
  const auto nodes = simulation.read_nodes();
  EXPECT_NEAR(nodes.back().position.y, 0, 3e-5);
  EXPECT_NEAR(nodes.back().position.z, -0.02311, 3e-5);
  EXPECT_NEAR(nodes.front().stress_mpa.x, 0, 0.1);
  EXPECT_NEAR(nodes.front().stress_mpa.y, 39.2, 0.1);
  const glm::vec4 tip = nodes.back().orientation;
  const glm::vec3 axis = glm::quat(tip.w, glm::vec3(tip)) * glm::vec3(1, 0, 0);
  EXPECT_NEAR(axis.y, 0, 1e-5);
  EXPECT_NEAR(axis.z, analysis.statics.line.back().slope, 1e-5);
  simulation.reset();
  simulation.step(1);
  EXPECT_EQ(greatest_difference(simulation.read_nodes(), rest_nodes(analysis.statics)), 0);
}

TEST_F(Motion, ADraggedStalkSettlesAgainstItsNeighbour) {
  lift::Setup setup = stalk(3, {clamp(0), skid(10)});
  setup.neighbours = {{40, -1}, {40, 2}};
  setup.skid_height_m = 2;
  const Analysis analysis = analyse(setup);
  Simulation simulation(device, queue, analysis);
  EXPECT_NEAR(simulation.clearance().stalks->distance_m, analysis.clearance.stalks->distance_m, 1e-6);
  EXPECT_NEAR(simulation.clearance().ground.distance_m, analysis.clearance.ground.distance_m, 1e-6);
  EXPECT_FALSE(simulation.clearance().contact());
  simulation.drag(36.6, {500, 0, 1.7});
  for (int frame = 0; frame < 300; ++frame) simulation.step(frame_s);
  const glm::vec4 tip = simulation.read_nodes().back().position;
  EXPECT_LT(glm::distance(glm::vec2(tip.y, tip.z), {0, 1.7}), 0.1);
  const Clearance clearance = simulation.clearance();
  EXPECT_TRUE(clearance.contact());
  EXPECT_EQ(clearance.neighbour, 1);
  EXPECT_NEAR(clearance.least().at_m, 36.6, 1e-3);
}

TEST_F(Motion, AHardDragComesToRestWithoutChatter) {
  for (const auto& supports : {std::vector{clamp(0)}, {skid(0), skid(20)}, {hook(8, 2), hook(28, 2)}}) {
    lift::Setup setup = stalk(3, supports);
    setup.damping_ratio = 0.1;
    Simulation simulation(device, queue, analyse(setup));
    for (const double far : {3.0, 15.0, 1000.0}) {
      simulation.drag(35, {0, far, far});
      for (int frame = 0; frame < 1000; ++frame) simulation.step(frame < 900 ? 0.1 : frame_s);
      const glm::vec4 before = simulation.read_nodes().back().position;
      simulation.step(frame_s);
      EXPECT_LT(glm::distance(simulation.read_nodes().back().position, before), 0.01)
          << supports[0].at_m << " " << far;
    }
  }
}

TEST_F(Motion, AHangingStalkCannotBeDraggedOffItsSlings) {
  lift::Setup setup = stalk(2, {hook(5, 2), hook(19.4, 2)});
  setup.damping_ratio = 0.7;
  Simulation simulation(device, queue, analyse(setup));
  simulation.drag(12.2, {0, 2, 100});
  for (int step = 0; step < 100; ++step) simulation.step(0.1);
  EXPECT_NEAR(simulation.read_nodes().front().position.z, setup.sling_length_m / 2, 0.1);
}

TEST_F(Motion, OneModeSwingsByItself) {
  const Analysis analysis = analyse(stalk(2, {skid(0), skid(24.4)}));
  Simulation simulation(device, queue, analysis);
  simulation.set_warped(false);
  simulation.push(5, {0, 1e6, 1e6});
  simulation.set_line_load({0, 1e5, 1e5});
  const auto rest = simulation.read_nodes();
  simulation.show_mode(2);
  const auto start = simulation.read_nodes();
  const std::size_t middle = rest.size() / 2;
  EXPECT_LT(glm::distance(start[middle].position, rest[middle].position), 1e-4);
  EXPECT_GT(glm::distance(start[middle / 2].position, rest[middle / 2].position), 0.5);
  simulation.step(0.5);
  const auto half_period = simulation.read_nodes();
  for (std::size_t i = 0; i < rest.size(); ++i)
    EXPECT_LT(glm::distance((start[i].position + half_period[i].position) / 2.0F, rest[i].position), 1e-4);
}

TEST_F(Motion, FollowsARisingHookWithTheOldModes) {
  Simulation simulation(device, queue, analyse(stalk(2, {hook(0, 0), skid(10), skid(24.4)})));
  EXPECT_TRUE(simulation.set_rest(solve_statics(stalk(2, {hook(0, 1), skid(10), skid(24.4)}))));
  EXPECT_FALSE(simulation.set_rest(solve_statics(stalk(2, {hook(1, 2), skid(10), skid(24.4)}))));
  EXPECT_FLOAT_EQ(simulation.read_nodes().front().position.y, 1);
}

TEST_F(Motion, NoInputBlowsItUp) {
  Random random(4);
  const std::array<double, 11> values{0, 1e-300, 1e-9, frame_s, 1, -7, 1e5, 1e30, -1e300, INFINITY, NAN};
  const auto any = [&] { return values[random.below(values.size())]; };
  for (int trial = 0; trial < 100; ++trial) {
    lift::Setup setup = random_stalk(random);
    setup.damping_ratio = random.below(3) / 2.0;
    Analysis analysis;
    try {
      analysis = analyse(setup);
    } catch (const InputError&) {
      continue;  // It tips over.
    }
    Simulation simulation(device, queue, analysis);
    const auto rest = simulation.read_nodes();
    for (int round = 0; round < 12; ++round) {
      const double at = random.below(2) == 0 ? any() : random.uniform(0, length_of(setup));
      const glm::dvec3 vector{any(), any(), any()};
      if (round % 3 == 0) simulation.push(at, vector);
      if (round % 3 == 1) simulation.drag(at, vector);
      if (round % 3 == 2) simulation.set_line_load(vector);
      if (round == 10) simulation.show_mode(random.below(60));
      simulation.set_warped(random.below(2) == 0);
      for (int step = 0; step < 3; ++step) simulation.step(any());
      const auto nodes = simulation.read_nodes();
      for (std::size_t i = 0; i < nodes.size(); ++i) {
        ASSERT_LE(glm::distance(nodes[i].position, rest[i].position), 1.01 * length_of(setup)) << trial;
        ASSERT_NEAR(glm::length(nodes[i].orientation), 1, 1e-4) << trial;
        ASSERT_TRUE(std::isfinite(nodes[i].stress_mpa.x + nodes[i].stress_mpa.y)) << trial;
      }
    }
  }
}

TEST_F(Motion, TheBenchVerifiesAndReportsWhatItRan) {
  const BenchFigures figures = bench(device, {.pipes = 10, .nodes = 320, .modes = 50});
  EXPECT_EQ(figures.stalk_modes, analyse(bench_stalk(10)).modes.size());
  EXPECT_EQ(figures.step_bytes, 320 * 50 * 48);
  EXPECT_GT(figures.greatest_error, 0);
  EXPECT_LT(figures.greatest_error, 1e-5);
}

}  // namespace
}  // namespace pipefit::lift
