#pragma once

#include <glm/vec3.hpp>
#include <optional>
#include <span>
#include <vector>

#include "lift/statics.hpp"

namespace pipefit::lift {

/// Surfaces closer than this touch.
inline constexpr double contact_m = 1e-4;

/// The axis of a capsule.
struct Segment {
  glm::dvec3 from{};
  glm::dvec3 to{};
};

/// What the stalk can strike.
struct Surroundings {
  std::vector<Segment> stalks;
  double radius_m = 0;  ///< Of the stalk and of the others.
  double ground_m = 0;  ///< Its y.
};

Surroundings surroundings_of(const Setup& setup);

/// Where the stalk comes closest to something.
struct Gap {
  double distance_m = 0;  ///< Between the surfaces; negative where they overlap.
  double at_m = 0;        ///< Along the stalk.
  glm::dvec3 here{};      ///< On the stalk's centre line.
  glm::dvec3 there{};     ///< On the other stalk's centre line, or on the ground.
  bool contact() const { return distance_m < contact_m; }
};

struct Clearance {
  Gap ground;
  std::optional<Gap> stalks;  ///< None if there are no others.
  std::size_t neighbour = 0;  ///< The one that `stalks` concerns.

  const Gap& least() const { return stalks && stalks->distance_m < ground.distance_m ? *stalks : ground; }
  bool contact() const { return least().contact(); }
};

/// The gap between the ground and the stalk's node at `position`.
Gap ground_gap(const Surroundings& surroundings, const glm::dvec3& position, double at_m);

/// For the chain of capsules through two or more `points`, which are `at_m` along the stalk. This is the
/// reference for kernels/lift_clearance.cl.
Clearance find_clearance(const Surroundings& surroundings, std::span<const glm::dvec3> points,
                         std::span<const double> at_m);

/// For the stalk at rest.
Clearance find_clearance(const Setup& setup, const Statics& statics);

}  // namespace pipefit::lift
