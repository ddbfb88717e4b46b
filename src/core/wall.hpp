#pragma once

// What a weld does to the whole wall. With f the fixed end, l the loose, and k the sample that faces j:
//
//     outside hi-lo = max | f.outside[j] - l.outside[k] |
//     e[j] = | (f.bore[j] + f.outside[j]) - (l.bore[k] + l.outside[k]) | / 2
//     SCF  = max 1 + 3 · e[j] / t[j] · exp(-sqrt(t[j] / D))      (DNV-RP-C203, section 2.10.1)
//
// where t[j] is the thinner of the two walls there, and D the sum of the two mean outside radii.

#include <array>
#include <cmath>
#include <optional>

#include "core/hilo.hpp"
#include "core/plan_options.hpp"

namespace pipefit {

/// An estimate, for equal walls and with no allowance deducted. All three are in one unit.
double stress_concentration(double offset, double wall, double diameter);

struct WallFigures {
  float outside_hilo_mm = 0;
  double midwall_offset_mm = 0;
  double scf = 1;

  bool keeps(const WallLimits& limits) const {
    return outside_hilo_mm <= limits.outside_mm.value_or(INFINITY) && scf <= limits.scf.value_or(INFINITY);
  }
};

/// The least and the greatest of an end's outside, mid-wall and wall. No rotation brings two ends nearer than
/// those.
class WallRanges {
 public:
  /// Of an end that has an outside.
  WallRanges(const Lot& lot, End end);

  /// True only if no rotation of the two ends keeps the limits.
  bool rule_out(const WallRanges& other, const WallLimits& limits) const;

 private:
  Range outside_{HUGE_VAL, -HUGE_VAL}, middle_ = outside_, wall_ = outside_;
  double mean_outside_;
};

/// Two ends that both have an outside. The lot must outlive it.
class WallPair {
 public:
  WallPair(const Lot& lot, End fixed, End loose);
  /// Nothing unless both have an outside.
  static std::optional<WallPair> of(const Lot& lot, End fixed, End loose) {
    return lot.has_outside(fixed) && lot.has_outside(loose) ? std::optional(WallPair(lot, fixed, loose))
                                                            : std::nullopt;
  }

  /// At one sample of the fixed end.
  WallFigures at(std::uint32_t sample, Step step) const;
  /// The greatest of each.
  WallFigures figures(Step step) const;
  /// As figures() would say. It looks first where the last step failed.
  bool keeps(Step step, const WallLimits& limits);

 private:
  struct Place {
    float outside_hilo;
    double offset, wall;
  };

  Place place(std::uint32_t fixed_sample, std::uint32_t loose_sample) const;

  std::array<Profile, 2> bores_, outsides_;

  double diameter_;
  std::uint32_t suspect_ = 0;
};

}  // namespace pipefit
