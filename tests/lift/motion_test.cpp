#include <glm/geometric.hpp>

#include "core/errors.hpp"
#include "lift/host_stepper.hpp"
#include "lift/on_device.hpp"
#include "lift/simulation.hpp"
#include "lift/stalks.hpp"

namespace pipefit::lift {
namespace {

using Motion = OnDevice;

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

  simulation.reset();
  simulation.step(1);
  EXPECT_EQ(greatest_difference(simulation.read_nodes(), rest_nodes(analysis.statics)), 0);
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
  simulation.drag(5, {0, 9, 9});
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
  int simulated = 0;
  for (int trial = 0; trial < 100; ++trial) {
    lift::Setup setup = random_stalk(random);
    setup.damping_ratio = random.below(3) / 2.0;
    Analysis analysis;
    try {
      analysis = analyse(setup);
    } catch (const InputError&) {
      continue;  // It tips over.
    }
    ++simulated;
    Simulation simulation(device, queue, analysis);
    const auto rest = simulation.read_nodes();
    for (int round = 0; round < 12; ++round) {
      const double at = random.below(2) == 0 ? any() : random.uniform(0, length_of(setup));
      const glm::dvec3 vector{any(), any(), any()};
      if (round % 3 == 2)
        simulation.release();
      else
        simulation.drag(at, vector);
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
  EXPECT_GT(simulated, 40);
}

}  // namespace
}  // namespace pipefit::lift
