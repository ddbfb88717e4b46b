#pragma once

// The modal model as kernels/lift_step.cl takes it.

#include <cstdint>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>
#include <vector>

#include "lift/analysis.hpp"

namespace pipefit::lift {

/// LiftNode of kernels/lift_node.cl, which describes the fields.
struct Node {
  glm::vec4 position{};
  glm::vec4 orientation{0, 0, 0, 1};
  glm::vec2 stress_mpa{};
  float at_m = 0;
  float share_m = 0;
};
static_assert(sizeof(Node) == 48);

struct Oscillator {
  float omega = 0;  ///< rad/s.
  float damping_ratio = 0;
  float limit = 0;  ///< The greatest coordinate, and speed over omega, that the mode may take.
};

/// A mode's coordinate, and its speed over omega.
using ModeState = glm::vec2;

struct Basis {
  static constexpr std::size_t tile = 32;

  std::vector<Node> rest;  ///< Two or more.
  std::vector<Oscillator> oscillators;
  std::vector<glm::vec4> phi;  ///< Displacement, and the stress on the +y side.
  std::vector<glm::vec4> psi;  ///< Rotation, and the stress on the +z side.
  float reach_m = 0;           ///< No node moves further from rest.

  std::size_t tiles() const { return (rest.size() + tile - 1) / tile; }
  std::size_t entry(std::size_t mode, std::size_t node) const {
    return (node / tile * oscillators.size() + mode) * tile + node % tile;
  }
};

/// What holds the pipe `share` of the way from `node` to the next: a force and a spring, either of which may
/// be zero. The spring does not pull along x. The force is what lets a step be checked against the elastica.
struct Hand {
  std::uint32_t node = 0;
  float share = 0;
  glm::vec3 push_n{};
  glm::vec3 target{};
  float stiffness_n_m = 0;
};

/// What stays the same from step to step.
struct Conditions {
  bool warped = true;
  bool damped = true;
  glm::vec3 line_load_n_m{};
};

std::vector<Node> rest_nodes(const Statics& statics);
Basis basis_of(const Analysis& analysis);

/// Noise in every component, with modes from under- to overdamped: for checks and timings.
Basis synthetic_basis(std::size_t nodes, std::size_t modes, std::uint64_t seed);

}  // namespace pipefit::lift
