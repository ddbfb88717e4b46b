#include "lift/host_stepper.hpp"

#include <algorithm>
#include <array>
#include <cassert>
#include <cmath>
#include <complex>
#include <glm/gtc/quaternion.hpp>

namespace pipefit::lift {
namespace {

glm::dquat rotation_by(const glm::dvec3& w) {
  const double angle = glm::length(w);
  return angle > 0 ? glm::angleAxis(angle, w / angle) : glm::dquat(1, 0, 0, 0);
}

/// R~ u.
glm::dvec3 warp(const glm::dvec3& u, const glm::dvec3& w) {
  const double angle = glm::length(w);
  if (angle == 0) return u;
  const glm::dvec3 across = glm::cross(w / angle, u);
  return u + across * (1 - std::cos(angle)) / angle +
         glm::cross(w / angle, across) * (1 - std::sin(angle) / angle);
}

glm::dvec3 shape_at(const Basis& basis, const std::vector<glm::vec4>& shapes, std::size_t mode,
                    const Hand& hand) {
  return glm::mix(glm::dvec3(shapes[basis.entry(mode, hand.node)]),
                  glm::dvec3(shapes[basis.entry(mode, hand.node + 1)]), hand.share);
}

}  // namespace

template <typename Real>
HostStepper<Real>::HostStepper(const Basis& basis, const Conditions& conditions,
                               std::span<const ModeState> states)
    : basis_(basis),
      conditions_(conditions),
      states_(states.begin(), states.end()),
      nodes_(basis.rest),
      forces_(basis.tiles() * Basis::tile, Sum(0)) {
  assert(states.size() == basis.oscillators.size());
  place();
}

template <typename Real>
void HostStepper<Real>::step(double dt, const Hand& hand) {
  const auto modal_forces = project_line_load();
  const glm::dvec3 force = force_of(hand, dt, modal_forces);
  for (std::size_t mode = 0; mode < states_.size(); ++mode) {
    const double modal_force = modal_forces[mode] + glm::dot(shape_at(basis_, basis_.phi, mode, hand), force);
    const double limit = basis_.oscillators[mode].limit;
    states_[mode] = glm::clamp(advanced(mode, states_[mode], modal_force, dt), -limit, limit);
  }
  place();
}

template <typename Real>
std::vector<double> HostStepper<Real>::project_line_load() const {
  std::vector<double> modal_forces(states_.size());
  for (std::size_t first = 0; first < nodes_.size(); first += Basis::tile) {
    for (std::size_t mode = 0; mode < states_.size(); ++mode) {
      const glm::vec4* phi = &basis_.phi[basis_.entry(mode, first)];
      Sum sum(0);
      for (std::size_t i = 0; i < Basis::tile; ++i) sum += Sum(phi[i]) * forces_[first + i];
      modal_forces[mode] += sum.x + sum.y + sum.z + sum.w;  // A force's w is zero.
    }
  }
  return modal_forces;
}

template <typename Real>
glm::dvec3 HostStepper<Real>::force_of(const Hand& hand, double dt,
                                       std::span<const double> modal_forces) const {
  glm::dvec3 u(0);
  glm::dvec3 w(0);
  glm::dvec3 drift(0);
  glm::dvec3 compliance(0);
  glm::dvec3 strain(0);
  for (std::size_t mode = 0; mode < states_.size(); ++mode) {
    const glm::dvec3 shape = shape_at(basis_, basis_.phi, mode, hand);
    const double q = states_[mode].x;
    const double omega = basis_.oscillators[mode].omega;
    u += shape * q;
    if (conditions_.warped) w += shape_at(basis_, basis_.psi, mode, hand) * q;
    drift += shape * (advanced(mode, states_[mode], modal_forces[mode], dt).x - q);
    compliance += shape * shape * advanced(mode, {0, 0}, 1, dt).x;
    strain += glm::abs(shape) / (omega * omega * basis_.oscillators[mode].limit);
  }
  const glm::dvec3 rest = glm::mix(glm::dvec3(basis_.rest[hand.node].position),
                                   glm::dvec3(basis_.rest[hand.node + 1].position), hand.share);
  const glm::dvec3 stretch =
      rotation_by(-w) * ((glm::dvec3(hand.target) - rest - warp(u, w)) * glm::dvec3(0, 1, 1));
  const double stiffness =
      hand.stiffness_n_m / std::max(2 * hand.stiffness_n_m * glm::length(stretch * strain), 1.0);
  const glm::dvec3 steady = rotation_by(-w) * glm::dvec3(hand.push_n);
  return (steady / std::max(glm::length(steady * strain), 1.0) + stiffness * (stretch - drift)) /
         (1.0 + stiffness * compliance);
}

template <typename Real>
glm::dvec2 HostStepper<Real>::advanced(std::size_t mode, const glm::dvec2& state, double modal_force,
                                       double dt) const {
  const double omega = basis_.oscillators[mode].omega;
  const double zeta = conditions_.damped ? basis_.oscillators[mode].damping_ratio : 0;
  // The motion about the balance is a sum of two exponentials, which critical damping must not merge.
  const auto root = std::sqrt(std::complex(zeta == 1 ? 1e-12 : zeta * zeta - 1));
  const auto slow = root - zeta;
  const auto fast = -root - zeta;
  const double balance = modal_force / (omega * omega);
  const double away = state.x - balance;
  const auto first = (state.y - fast * away) / (slow - fast) * std::exp(slow * omega * dt);
  const auto second = (slow * away - state.y) / (slow - fast) * std::exp(fast * omega * dt);
  return {balance + (first + second).real(), (slow * first + fast * second).real()};
}

template <typename Real>
void HostStepper<Real>::place() {
  for (std::size_t first = 0; first < nodes_.size(); first += Basis::tile) {
    std::array<Sum, Basis::tile> u{};
    std::array<Sum, Basis::tile> w{};
    for (std::size_t mode = 0; mode < states_.size(); ++mode) {
      const glm::vec4* phi = &basis_.phi[basis_.entry(mode, first)];
      const glm::vec4* psi = &basis_.psi[basis_.entry(mode, first)];
      const auto q = static_cast<Real>(states_[mode].x);
      for (std::size_t i = 0; i < Basis::tile; ++i) {
        u[i] += Sum(phi[i]) * q;
        w[i] += Sum(psi[i]) * q;
      }
    }
    for (std::size_t i = 0; i < std::min(Basis::tile, nodes_.size() - first); ++i) {
      const Node& rest = basis_.rest[first + i];
      const glm::dvec3 warping = conditions_.warped ? glm::dvec3(w[i]) : glm::dvec3(0);
      glm::dvec3 moved = warp(glm::dvec3(u[i]), warping);
      moved /= std::max(glm::length(moved) / basis_.reach_m, 1.0);
      const glm::dquat turned =
          rotation_by(glm::dvec3(w[i])) * glm::dquat(rest.orientation.w, glm::dvec3(rest.orientation));
      Node& node = nodes_[first + i];
      node.position = glm::vec4(glm::dvec3(rest.position) + moved, 0);
      node.orientation = glm::vec4(turned.x, turned.y, turned.z, turned.w);
      node.stress_mpa = rest.stress_mpa + glm::vec2(u[i].w, w[i].w);
      forces_[first + i] =
          Sum(rotation_by(-warping) * glm::dvec3(conditions_.line_load_n_m * rest.share_m), 0);
    }
  }
}

template class HostStepper<float>;
template class HostStepper<double>;

double greatest_difference(std::span<const Node> a, std::span<const Node> b) {
  assert(a.size() == b.size());
  float greatest = 0;
  for (std::size_t i = 0; i < a.size(); ++i)
    for (const glm::vec4 difference : {a[i].position - b[i].position, a[i].orientation - b[i].orientation,
                                       glm::vec4(a[i].stress_mpa - b[i].stress_mpa, 0, 0)})
      for (int k = 0; k < 4; ++k)
        greatest = std::isnan(difference[k]) ? INFINITY : std::max(greatest, std::abs(difference[k]));
  return greatest;
}

}  // namespace pipefit::lift
