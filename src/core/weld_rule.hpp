#pragma once

#include <optional>
#include <vector>

#include "core/pair_rule.hpp"
#include "core/weld.hpp"

namespace pipefit {

/// The one test of a weld against its limit.
constexpr bool passes(float hilo_mm, float limit_mm) {
  return hilo_mm <= limit_mm;
}

/// The judged hi-lo of a pair with no mark that keeps the limits on the wall. Searches need it finite.
inline constexpr float unweldable_mm = 1e5F;

/// How far the loose datum may land from the mark with the weld still within the limit.
struct RotationWindow {
  double below_deg = 0;  ///< Towards smaller marks: clockwise on the fixed end.
  double above_deg = 0;  ///< Towards larger marks.
  bool any = false;      ///< Every rotation passes; both sides are then 180.

  double narrower_deg() const { return std::min(below_deg, above_deg); }
  /// Too narrow on one side for a crew to count on.
  bool is_tight() const { return narrower_deg() < 2; }
  /// Whether it holds another window about the same mark.
  bool holds(const RotationWindow& other) const {
    return any || (!other.any && below_deg >= other.below_deg && above_deg >= other.above_deg);
  }
  friend bool operator==(const RotationWindow&, const RotationWindow&) = default;
};

/// At one step, which need be neither the best nor allowed.
float judged_hilo(Profiles profiles, const PairRule& rule, End fixed, End loose, Step step);

/// How a weld's rotations are judged. core/hilo.hpp only measures: whatever chooses a rotation, or says how
/// good one is, asks here, so a rule that is added here binds every caller.
class WeldRule {
 public:
  /// The lot must outlive the rule.
  WeldRule(const Lot& lot, const PairRule& rule, const WallLimits& wall = {})
      : lot_(&lot), profiles_(lot), rule_(rule), wall_(wall) {}
  WeldRule(const Lot& lot, const PlanOptions& options)
      : WeldRule(lot, PairRule::of(lot, options), options.wall_limits()) {}

  const PairRule& pair_rule() const { return rule_; }
  bool keeps_seams(const Weld& weld) const {
    return !rule_.too_near(weld.fixed, weld.loose).holds(weld.step, profiles_.points);
  }

  bool keeps_wall(const Weld& weld) const;
  /// Whether the mark may be chosen: it keeps the limits on the wall, and the seams' gap even if it is
  /// missed.
  bool allows(End fixed, End loose, Step step) const {
    return !rule_.forbidden(fixed, loose).holds(step, profiles_.points) && keeps_wall({fixed, loose, step});
  }

  /// Of the allowed steps, by brute force. If the wall allows none, it is unweldable at the best of the
  /// others.
  Fit best(End fixed, End loose) const;
  float judged_mm(const Weld& weld) const {
    return judged_hilo(profiles_, rule_, weld.fixed, weld.loose, weld.step);
  }
  Weld best_weld(End fixed, End loose) const { return {fixed, loose, best(fixed, loose).step}; }

  /// The measured hi-lo at every step, in mm.
  std::vector<float> measured_curve(End fixed, End loose) const;
  /// The judged hi-lo at every step, from that.
  std::vector<float> judged_curve(std::span<const float> measured) const;
  /// The run of marks whose own hi-lo, with the scan error, passes, and which keep the seams' gap and the
  /// limits on the wall. None if that at `step` does not.
  std::optional<RotationWindow> window(End fixed, End loose, Step step, float limit_mm) const;

 private:
  std::vector<float> worst_within_miss(std::span<const float> measured) const;

  const Lot* lot_;
  Profiles profiles_;
  PairRule rule_;
  WallLimits wall_;
};

}  // namespace pipefit
