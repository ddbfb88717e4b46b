#include <algorithm>
#include <glm/geometric.hpp>

#include "core/random.hpp"
#include "lift/basis.hpp"
#include "lift/device_clearance.hpp"
#include "lift/on_device.hpp"
#include "opencl/launch.hpp"

namespace pipefit::lift {
namespace {

using KernelClearance = OnDevice;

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

}  // namespace
}  // namespace pipefit::lift
