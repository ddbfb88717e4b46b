#pragma once

#include <span>
#include <vector>

#include "lift/basis.hpp"

namespace pipefit::lift {

/// What Stepper does, on one core and from the textbook formulas. The long sums are taken in `Real` and the
/// rest in double: with double it is the kernels' reference, and with float the baseline for their speed.
template <typename Real>
class HostStepper {
 public:
  /// `basis` must outlive the stepper.
  HostStepper(const Basis& basis, const Conditions& conditions, std::span<const ModeState> states);

  void step(double dt, const Hand& hand);
  const std::vector<Node>& nodes() const { return nodes_; }

 private:
  using Sum = glm::vec<4, Real>;

  std::vector<double> project_line_load() const;
  glm::dvec3 force_of(const Hand& hand, double dt, std::span<const double> modal_forces) const;
  glm::dvec2 advanced(std::size_t mode, const glm::dvec2& state, double modal_force, double dt) const;
  void place();

  const Basis& basis_;
  Conditions conditions_;
  std::vector<glm::dvec2> states_;
  std::vector<Node> nodes_;
  std::vector<Sum> forces_;
};

extern template class HostStepper<float>;
extern template class HostStepper<double>;

/// The greatest difference in any component of a position, orientation or stress; infinite for a NaN.
double greatest_difference(std::span<const Node> a, std::span<const Node> b);

}  // namespace pipefit::lift
