#pragma once

#include <optional>
#include <vector>

#include "core/weld_rule.hpp"

namespace pipefit {

/// Consecutive pipes of the string. The weld between two stalks is a tie-in.
struct Stalk {
  std::uint32_t first = 0;  ///< A position in Plan::string().
  std::uint32_t count = 0;
  double length_m = 0;

  friend bool operator==(const Stalk&, const Stalk&) = default;
};

/// A string of pipes. Each weld's fixed end is the far end of the previous weld's loose pipe.
struct Plan {
  PlanOptions options;
  std::vector<Weld> welds;
  std::vector<Pipe> spares;
  std::vector<Pipe> rejected;
  std::vector<Stalk> stalks;  ///< They cover the string; there is one unless the options cut it.
  std::uint32_t welded = 0;   ///< The first welds are made and cannot change.

  /// No string under the same options has a smaller worst judged weld among those still to be made.
  float lower_bound_mm = 0;
  std::vector<End> limiting_ends;  ///< The ends that set the bound: those to machine or set aside.
  // Further bounds on the welds still to be made, which last only while their limits do.
  double least_worst_share = 0;
  std::uint32_t least_failing = 0;
  bool length_is_proved = false;  ///< Under only_passing: no longer string passes.

  double first_seam_deg = 0;  ///< Under seam_within: the roll of the first pipe's seam.

  /// The pipes in order; a ring's first pipe stands once.
  std::vector<Pipe> string() const;
  /// The pipes of the made welds: one more than those, unless there are none or they close a ring.
  std::uint32_t welded_pipes() const {
    return welded == 0 || (options.ring && welded == welds.size()) ? welded : welded + 1;
  }
  /// Whether it records something that planning again would not bring back.
  bool has_yard_work() const;

  /// The first of the welds that take the greatest share of their limits. Needs a weld.
  std::uint32_t worst_weld() const;

  float worst_mm() const;
  double mean_mm() const;
  /// From the weld at this index on; 0 if there is none.
  float worst_judged_mm(std::size_t first = 0) const;
  float worst_remaining_mm() const { return worst_judged_mm(welded); }
  /// The same as a share of its limit.
  double worst_remaining_share() const;
  /// No string under the same options has a smaller one.
  double share_bound() const {
    return std::max(least_worst_share, double{lower_bound_mm} / options.greatest_limit());
  }
  /// In the first key of its goal.
  bool proved_optimal() const;

  /// The hi-lo that the weld at this index may have, in mm.
  float limit_at(std::size_t weld) const { return options.limit_in(welds[weld].zone); }
  bool passes(std::size_t weld) const { return pipefit::passes(welds[weld].judged_mm(), limit_at(weld)); }
  double share_at(std::size_t weld) const { return double{welds[weld].judged_mm()} / limit_at(weld); }
  std::uint32_t passing() const { return static_cast<std::uint32_t>(welds.size()) - failing(); }
  /// From the weld at this index on.
  std::uint32_t failing(std::size_t first = 0) const;
  /// No string under the same options, with the same made welds, has fewer failing welds.
  std::uint32_t failing_bound() const;

  /// The pipes that go in South first.
  std::uint32_t turns() const;
  /// How far the loose pipe's seam lies from the fixed one's, counter-clockwise seen from the free end.
  static double seam_offset_deg(const Weld& weld, const Lot& lot);
  /// The roll of each pipe's seam, from the top.
  std::vector<double> seam_rolls_deg(const Lot& lot) const;

  /// How far along the string each weld lies.
  std::vector<double> weld_metres(const Lot& lot) const;
  /// The pipes that are still on the rack when the weld at this index wants its loose one, the nearest first.
  std::vector<Pipe> rack_at(const Lot& lot, std::size_t weld) const;

  /// Gives each weld its zone. Call it after any change to the string, the zones or the lengths.
  void place_zones(const Lot& lot);
  /// For when limits have changed.
  void forget_limit_bounds() {
    least_worst_share = 0;
    least_failing = 0;
    length_is_proved = false;
  }

  friend bool operator==(const Plan&, const Plan&) = default;
};

}  // namespace pipefit
