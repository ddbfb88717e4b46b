#include "lift/basis.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/random.hpp"

namespace pipefit::lift {
namespace {

void make_room(Basis& basis, std::size_t modes) {
  basis.oscillators.resize(modes);
  basis.phi.assign(basis.tiles() * Basis::tile * modes, glm::vec4(0));
  basis.psi = basis.phi;
}

/// A mode may turn the pipe by a right angle, move it by its length, or swing a hook out by the length of the
/// sling, whichever comes first.
float limit_of(const Mode& mode, const Analysis& analysis) {
  const auto& line = analysis.statics.line;
  double strain = 1e-12;  // Of the limit, for a coordinate of 1.
  for (const ModePoint& point : mode.shape)
    strain = std::max({strain, std::abs(point.slope) * 2 / std::numbers::pi,
                       std::abs(point.deflection) / line.back().at_m});
  for (const Prop& prop : analysis.statics.bearing) {  // Of these, only hooks move.
    const auto node = std::ranges::lower_bound(line.begin(), line.end() - 1, prop.at_m, {}, &Station::at_m);
    strain = std::max(strain,
                      std::abs(mode.shape[node - line.begin()].deflection) / analysis.setup.sling_length_m);
  }
  return static_cast<float>(1 / strain);
}

}  // namespace

std::vector<Node> rest_nodes(const Statics& statics) {
  const auto& line = statics.line;
  std::vector<Node> nodes;
  nodes.reserve(line.size());
  for (std::size_t i = 0; i < line.size(); ++i) {
    const double half_angle = std::atan(line[i].slope) / 2;
    const double share = (line[std::min(i + 1, line.size() - 1)].at_m - line[i > 0 ? i - 1 : 0].at_m) / 2;
    nodes.push_back({.position = {line[i].at_m, line[i].height_m, 0, 0},
                     .orientation = {0, 0, std::sin(half_angle), std::cos(half_angle)},
                     .stress_mpa = {line[i].stress_pa / 1e6, 0},
                     .at_m = static_cast<float>(line[i].at_m),
                     .share_m = static_cast<float>(share)});
  }
  return nodes;
}

Basis basis_of(const Analysis& analysis) {
  const Setup& setup = analysis.setup;
  const auto mpa_per_curvature =
      static_cast<float>(-setup.steel.youngs_modulus_pa * setup.outside_diameter_m / 2e6);
  Basis basis{.rest = rest_nodes(analysis.statics), .reach_m = static_cast<float>(length_of(setup))};
  make_room(basis, analysis.modes.size());
  for (std::size_t m = 0; m < analysis.modes.size(); ++m) {
    const Mode& mode = analysis.modes[m];
    for (std::size_t node = 0; node < mode.shape.size(); ++node) {
      const auto [deflection, slope, curvature] = mode.shape[node];
      const float stress = mpa_per_curvature * curvature;
      const bool vertical = mode.plane == Plane::vertical;
      basis.phi[basis.entry(m, node)] =
          vertical ? glm::vec4(0, deflection, 0, stress) : glm::vec4(0, 0, deflection, 0);
      basis.psi[basis.entry(m, node)] =
          vertical ? glm::vec4(0, 0, slope, 0) : glm::vec4(0, -slope, 0, stress);
    }
    basis.oscillators[m] = {.omega = static_cast<float>(2 * std::numbers::pi * mode.frequency_hz),
                            .damping_ratio = static_cast<float>(mode.damping_ratio),
                            .limit = limit_of(mode, analysis)};
  }
  return basis;
}

Basis synthetic_basis(std::size_t nodes, std::size_t modes, std::uint64_t seed) {
  Random random(seed);
  const auto uniform = [&](double low, double high) { return static_cast<float>(random.uniform(low, high)); };
  const double size = 1 / std::sqrt(static_cast<double>(modes));
  const auto noise = [&] {
    return glm::vec4{uniform(-size, size), uniform(-size, size), uniform(-size, size), uniform(-size, size)};
  };
  Basis basis{.reach_m = 100};
  const float segment = 10 / static_cast<float>(nodes);
  for (std::size_t node = 0; node < nodes; ++node) {
    const float at = segment * static_cast<float>(node);
    const float half_angle = uniform(-0.5, 0.5);
    basis.rest.push_back({.position = {at, uniform(-1, 1), 0, 0},
                          .orientation = {0, 0, std::sin(half_angle), std::cos(half_angle)},
                          .stress_mpa = {uniform(-1, 1), 0},
                          .at_m = at,
                          .share_m = segment});
  }
  make_room(basis, modes);
  for (Oscillator& oscillator : basis.oscillators)
    oscillator = {.omega = uniform(1, 60), .damping_ratio = uniform(0, 1.5), .limit = 10};
  for (std::size_t first = 0; first < nodes; first += Basis::tile) {
    for (std::size_t mode = 0; mode < modes; ++mode) {
      for (std::size_t node = first; node < std::min(first + Basis::tile, nodes); ++node) {
        basis.phi[basis.entry(mode, node)] = noise();
        basis.psi[basis.entry(mode, node)] = noise();
      }
    }
  }
  return basis;
}

}  // namespace pipefit::lift
