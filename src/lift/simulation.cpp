#include "lift/simulation.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <numbers>

namespace pipefit::lift {
namespace {

constexpr double longest_step_s = 10;
/// Far beyond anything real, and far enough from the largest float for the kernels' products.

constexpr double greatest_distance_m = 1e5;
/// Of a mode's limit.
constexpr float shown_amplitude = 0.15F;

std::vector<double> positions_of(const Statics& statics) {
  std::vector<double> positions(statics.line.size());
  std::ranges::transform(statics.line, positions.begin(), &Station::at_m);
  return positions;
}

/// As stiff as a span of 40 diameters, or of the whole stalk if that is shorter.
float spring_for(const Setup& setup) {
  const double span = std::min(length_of(setup), 40 * setup.outside_diameter_m);
  return static_cast<float>(48 * section_of(setup).rigidity_nm2 / (span * span * span));
}

}  // namespace

Simulation::Simulation(opencl::Device& device, const cl::CommandQueue& queue, const Analysis& analysis)
    : Simulation(device, queue, analysis, basis_of(analysis)) {}

Simulation::Simulation(opencl::Device& device, const cl::CommandQueue& queue, const Analysis& analysis,
                       const Basis& basis)
    : positions_m_(positions_of(analysis.statics)),
      oscillators_(basis.oscillators),
      spring_n_m_(spring_for(analysis.setup)),
      stepper_(device, queue, basis, sums_for(device)),
      clearance_(device, queue, surroundings_of(analysis.setup), basis.rest.size()) {}

void Simulation::step(double dt_s) {
  if (!(dt_s > 0)) return;
  double dt = std::min(dt_s, longest_step_s);
  if (shown_mode_) dt *= std::min(1.0, 2 * std::numbers::pi / oscillators_[*shown_mode_].omega);
  stepper_.step(static_cast<float>(dt), shown_mode_ ? Hand{} : hand_);
}

void Simulation::reset() {
  release();

  show_mode(std::nullopt);
}

void Simulation::drag(double at_m, const glm::dvec3& target) {
  release();
  if (std::isnan(at_m) || !std::isfinite(target.x + target.y + target.z)) return;
  const auto next = std::upper_bound(positions_m_.begin() + 1, positions_m_.end() - 1, at_m);
  const double from = *(next - 1);
  hand_ = {.node = static_cast<std::uint32_t>(next - 1 - positions_m_.begin()),
           .share = static_cast<float>(std::clamp((at_m - from) / (*next - from), 0.0, 1.0)),
           .target = glm::clamp(target, -greatest_distance_m, greatest_distance_m),
           .stiffness_n_m = spring_n_m_};
}

void Simulation::release() {
  hand_ = {};
}

void Simulation::set_warped(bool warped) {
  warped_ = warped;
  apply_conditions();
}

void Simulation::show_mode(std::optional<std::size_t> mode) {
  shown_mode_ = mode && *mode < oscillators_.size() ? mode : std::nullopt;
  std::vector states(oscillators_.size(), ModeState(0));
  if (shown_mode_) states[*shown_mode_].x = shown_amplitude * oscillators_[*shown_mode_].limit;
  stepper_.set_states(states);
  apply_conditions();
}

bool Simulation::set_rest(const Statics& statics) {
  if (positions_of(statics) != positions_m_) return false;
  stepper_.set_rest(rest_nodes(statics));
  return true;
}

void Simulation::apply_conditions() {
  stepper_.set_conditions({.warped = warped_, .damped = !shown_mode_});
}

}  // namespace pipefit::lift
