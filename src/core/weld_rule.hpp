#pragma once

#include <optional>
#include <vector>

#include "core/cut.hpp"
#include "core/pair_rule.hpp"
#include "core/tag.hpp"

namespace pipefit {

/// The one test of a weld against its limit.
constexpr bool passes(float hilo_mm, float limit_mm) {
  return hilo_mm <= limit_mm;
}

/// The judged hi-lo of a pair with no mark that keeps the limits on the wall. Searches need it finite.
inline constexpr float unweldable_mm = 1e5F;

struct Weld {
  End fixed;                 ///< On the string.
  End loose;                 ///< On the pipe being added.
  Fit fit;                   ///< As measured at the mark.
  bool by_hand = false;      ///< A person turned it away from its best rotation. Nothing else sets this.
  bool changed = false;      ///< Its ends or its mark differ from those that the crew holds.
  float with_errors_mm = 0;  ///< 0 if no errors are allowed for.
  std::optional<std::uint32_t> zone;  ///< Among the plan's options.
  Tag tag;
  bool made_ahead = false;                  ///< Made, but not part of the run from the first weld.
  bool awaiting_scan = false;               ///< An end was cut, so the figures are those of a void scan.
  std::optional<std::uint32_t> made_under;  ///< How many revisions had been issued when it was made.
  Cuts cuts;                                ///< The figures are those after them.

  /// The fixed end for 0, and the loose one for 1.
  End end(std::size_t side) const { return side == 0 ? fixed : loose; }
  /// That of either of its ends; none for another end.
  Cut cut_of(End either) const { return either == fixed ? cuts[0] : either == loose ? cuts[1] : Cut{}; }
  /// Those that no scan shows yet.
  std::uint32_t cut_ends() const {
    return (cuts[0].pending_mm() > 0 ? 1 : 0) + (cuts[1].pending_mm() > 0 ? 1 : 0);
  }
  /// What passing, bounds and mends go by.
  float judged_mm() const { return std::max(fit.hilo, with_errors_mm); }

  friend bool operator==(const Weld&, const Weld&) = default;
};

/// How far the loose datum may land from the mark with the weld still within the limit.
struct RotationWindow {
  double below_deg = 0;  ///< Towards smaller marks: clockwise on the fixed end.
  double above_deg = 0;  ///< Towards larger marks.
  bool any = false;      ///< Every rotation passes; both sides are then 180.

  double narrower_deg() const { return std::min(below_deg, above_deg); }
  /// Too narrow on one side for a crew to count on.
  bool is_tight() const { return narrower_deg() < 2; }
};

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
    return !rule_.forbidden(weld.fixed, weld.loose).holds(weld.fit.step, profiles_.points);
  }
  bool keeps_wall(const Weld& weld) const;
  bool allows(End fixed, End loose, Step step) const {
    const Weld weld{fixed, loose, {.step = step}};
    return keeps_seams(weld) && keeps_wall(weld);
  }
  /// The judged hi-lo at one step, which need be neither the best nor allowed.
  Fit judge(End fixed, End loose, Step step) const;
  /// Of the allowed steps, by brute force. If the wall allows none, it is unweldable at the best of the
  /// others.
  Fit best(End fixed, End loose) const;
  /// The same weld at this step, measured and judged.
  Weld at(Weld weld, Step step) const;
  /// The weld of a fit that has been judged already.
  Weld with_fit(End fixed, End loose, Fit judged) const;

  Weld best_weld(End fixed, End loose) const { return with_fit(fixed, loose, best(fixed, loose)); }

  /// The measured hi-lo at every step, in mm.
  std::vector<float> measured_curve(End fixed, End loose) const;
  /// What judge() gives at every step, from that.
  std::vector<float> judged_curve(std::span<const float> measured) const;
  /// The run of marks whose own hi-lo, with the scan error, passes, and which keep the limits on the wall.
  /// None if that at `step` does not.
  std::optional<RotationWindow> window(End fixed, End loose, Step step, float limit_mm) const;

 private:
  bool has_errors() const { return rule_.miss_steps > 0 || rule_.scan_error_mm > 0; }
  std::vector<float> mirrored_twice(End loose) const;
  std::vector<float> worst_within_miss(std::span<const float> measured) const;

  const Lot* lot_;
  Profiles profiles_;
  PairRule rule_;
  WallLimits wall_;
};

}  // namespace pipefit
