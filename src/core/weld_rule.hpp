#pragma once

#include <optional>
#include <vector>

#include "core/hilo.hpp"

namespace pipefit {

/// The one test of a weld against its limit.
constexpr bool passes(float hilo_mm, float limit_mm) {
  return hilo_mm <= limit_mm;
}

/// How far the loose datum may land from the mark with the weld still within the limit.
struct RotationWindow {
  double below_deg = 0;  ///< Towards smaller marks: clockwise on the fixed end.
  double above_deg = 0;  ///< Towards larger marks.
  bool any = false;      ///< Every rotation passes; both sides are then 180.
};

/// How a weld's rotations are judged. core/hilo.hpp only measures: whatever chooses a rotation, or says how
/// good one is, asks here, so a rule that is added here binds every caller.
class WeldRule {
 public:
  /// The lot must outlive the rule.
  explicit WeldRule(const Lot& lot) : profiles_(lot) {}

  /// The fit at one step, which need not be the best.
  Fit judge(End fixed, End loose, Step step) const;
  /// By brute force.
  Fit best(End fixed, End loose) const;
  /// What judge() gives at every step, in mm.
  std::vector<float> curve(End fixed, End loose) const;
  /// None if the weld fails at `step` itself.
  std::optional<RotationWindow> window(End fixed, End loose, Step step, float limit_mm) const;

 private:
  std::vector<float> mirrored_twice(End loose) const;

  Profiles profiles_;
};

}  // namespace pipefit
