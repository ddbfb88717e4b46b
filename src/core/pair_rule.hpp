#pragma once

// The rules that change only what a pair of ends costs. With a miss of m steps and a scan error e,
//
//     judged(r) = e + max over |k| <= m of hilo(r + k)
//
// which is e plus the hi-lo against the other end's least and greatest radius within m samples. A pair's fit
// is at the lowest allowed step with the least maximum; e is added last. Swapping the ends changes nothing.

#include "core/hilo.hpp"
#include "core/plan_options.hpp"

namespace pipefit {

/// Consecutive steps or marks, round the turn.
struct StepRun {
  std::uint32_t first = 0;  ///< Below the point count.
  std::uint32_t count = 0;

  bool holds(std::uint32_t step, std::uint32_t points) const {
    return (step + points - first) % points < count;
  }
};

/// Seam angles are whole numbers of this part of a step, so that every engine forbids the same steps.
inline constexpr std::int64_t parts_of_step = 1 << 16;

/// Within [0, a turn) if `degrees` is within [0, 360).
inline std::int64_t in_parts(double degrees, std::uint32_t points) {
  return std::llround(degrees / 360 * points * parts_of_step);
}

/// The whole steps from `low` to `high` parts, both included. Neither may be below minus two turns.
StepRun steps_between(std::int64_t low, std::int64_t high, std::uint32_t points);

struct PairRule {
  std::uint32_t miss_steps = 0;
  float scan_error_mm = 0;
  std::uint32_t seam_gap = 0;   ///< In parts of a step: what the rule asks, and the miss.
  const Lot* lot = nullptr;     ///< For its seams; null without a gap.
  std::uint32_t asked_gap = 0;  ///< What the rule asks.
  /// For an engine that is given the lot's ends in another order: the end in each place.
  const End* order = nullptr;

  /// The lot must outlive the rule.
  static PairRule of(const Lot& lot, const PlanOptions& options);

  /// In parts of a step, within a turn.
  std::uint32_t seam_of(End end) const;
  /// The steps at which the two seams are too near.
  StepRun too_near(End a, End b) const { return within(asked_gap, a, b); }
  /// The steps that no weld is given: those, and those that a miss could take there.
  StepRun forbidden(End a, End b) const { return within(seam_gap, a, b); }
  StepRun within(std::uint32_t gap, End a, End b) const;

  friend bool operator==(const PairRule&, const PairRule&) = default;
};

}  // namespace pipefit
