#pragma once

#include <optional>
#include <vector>

#include "core/event.hpp"
#include "core/string.hpp"

namespace pipefit {

/// A weld as a crew was given it.
struct Mark {
  Tag tag;
  End fixed;
  End loose;
  Step step = 0;
  bool was_missing = false;       ///< The weld awaited a scan, so no mark was printed.
  std::array<float, 2> cut_mm{};  ///< The radii that its ends were to be cut to.

  /// None if no mark was printed.
  std::optional<double> printed_deg(std::uint32_t points) const {
    return was_missing ? std::nullopt : std::optional(mark_deg(step, points));
  }
  bool is(const Weld& weld) const {
    return fixed == weld.fixed && loose == weld.loose && step == weld.fit.step &&
           cut_mm[0] == weld.cuts[0].radius_mm && cut_mm[1] == weld.cuts[1].radius_mm;
  }

  friend bool operator==(const Mark&, const Mark&) = default;
};

/// A plan as a crew was given it.
struct Issued {
  std::vector<Mark> marks;
  std::vector<std::pair<Pipe, std::uint32_t>> stalks;  ///< Each pipe of the string, and its stalk from 0.
  double first_seam_deg = 0;

  friend bool operator==(const Issued&, const Issued&) = default;
};

/// A string of pipes. Each weld's fixed end is the far end of the previous weld's loose pipe.
struct Plan {
  PlanOptions options;
  std::vector<Weld> welds;
  std::vector<Pipe> spares;
  std::vector<Pipe> rejected;
  std::vector<Stalk> stalks;  ///< They cover the string; there is one unless the options cut it.
  std::uint32_t welded = 0;   ///< The run of made welds from the first. See is_made().

  /// No string under the same options has a smaller worst judged weld among those still to be made.
  float lower_bound_mm = 0;
  std::vector<End> limiting_ends;  ///< The ends that set the bound: those to machine or set aside.
  // Further bounds on the welds still to be made, which last only while their limits do.
  double least_worst_share = 0;
  std::uint32_t least_failing = 0;
  std::uint32_t least_cuts =
      0;  ///< Of the strings with no more failing welds. It counts those of made welds too.
  bool length_is_proved = false;  ///< Under only_passing: no longer string passes.

  double first_seam_deg = 0;  ///< Under seam_within: the roll of the first pipe's seam.

  std::vector<Pipe> held;       ///< Out of use for now. Ascending, as the spares and the rejected pipes are.
  std::vector<Pipe> unscanned;  ///< Those of the spares that await a scan.
  std::vector<Pipe> returned;   ///< They were taken off the rack, and now lie at its back in this order.
  std::vector<Event> events;    ///< Those that undo may take back.
  Issued painted;               ///< What welds are compared with until a revision is issued.

  /// A made weld never changes, and stays in its stalk.
  bool is_made(std::size_t weld) const { return weld < welded || welds[weld].made_ahead; }
  std::vector<bool> made() const;
  std::uint32_t made_count() const;
  bool has_made_ahead() const { return made_count() > welded; }
  /// Keeps only those bounds that still hold.
  void set_made(const std::vector<bool>& now);
  /// For each of the lot's pipes, whether a weld on it is made.
  std::vector<bool> made_pipes(const Lot& lot) const;
  /// For each of the lot's pipes, whether it is rejected, held or unscanned.
  std::vector<bool> set_aside(const Lot& lot) const;
  /// The weld's tag, which is its running number until it is given one.
  Tag tag_at(std::size_t weld) const {
    return welds[weld].tag.is_set() ? welds[weld].tag : Tag{static_cast<std::uint32_t>(weld + 1)};
  }
  Issued as_issued() const;
  /// The end by which the pipe at this place of the string is entered.
  End entry_at(std::size_t place) const {
    return place == 0 ? welds[0].fixed.other() : welds[place - 1].loose;
  }
  double length_m() const;

  /// The pipes in order; a ring's first pipe stands once.
  std::vector<Pipe> string() const;
  /// The pipes of the run of made welds: one more than those, unless there are none or they close a ring.
  std::uint32_t welded_pipes() const {
    return welded == 0 || (options.ring && welded == welds.size()) ? welded : welded + 1;
  }
  /// Whether it records something that planning again would not bring back.
  bool has_yard_work() const;

  /// The first of the welds that take the greatest share of their limits. Needs a weld.
  std::uint32_t worst_weld() const;

  float worst_mm() const;
  double mean_mm() const;
  float worst_judged_mm() const;
  /// Of the welds still to be made; 0 if there is none.
  float worst_remaining_mm() const;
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
  bool passes(std::size_t weld) const {
    return !welds[weld].awaiting_scan && pipefit::passes(welds[weld].judged_mm(), limit_at(weld));
  }
  double share_at(std::size_t weld) const { return double{welds[weld].judged_mm()} / limit_at(weld); }
  std::uint32_t passing() const { return static_cast<std::uint32_t>(welds.size()) - failing(); }
  std::uint32_t failing() const;
  /// Of the welds still to be made, leaving out those that await a scan.
  std::uint32_t failing_remaining() const;
  std::uint32_t awaiting() const;
  /// No string under the same options, with the same made welds, has fewer failing welds.
  std::uint32_t failing_bound() const;

  /// The ends to be counterbored.
  std::uint32_t cut_ends() const;

  /// The pipes that go in South first.
  std::uint32_t turns() const;

  /// The roll of each pipe's seam, from the top.
  std::vector<double> seam_rolls_deg(const Lot& lot) const;

  /// How far along the string each weld lies.
  std::vector<double> weld_metres(const Lot& lot) const;
  /// The pipes that are neither set aside nor in a made weld, the nearest first.
  std::vector<Pipe> rack(const Lot& lot) const;
  /// The pipes that are still on the rack when the weld at this index wants its loose one, the nearest first.
  std::vector<Pipe> rack_at(const Lot& lot, std::size_t weld) const;

  /// Gives each weld its zone. Call it after any change to the string, the zones or the lengths.
  void place_zones(const Lot& lot);
  /// For when there is more to choose from, or ends fit otherwise.
  void forget_bounds() {
    lower_bound_mm = 0;
    limiting_ends.clear();
    forget_limit_bounds();
  }
  /// For when limits have changed.
  void forget_limit_bounds() {
    least_worst_share = 0;
    least_failing = 0;
    least_cuts = 0;
    length_is_proved = false;
  }

  friend bool operator==(const Plan&, const Plan&) = default;
};

}  // namespace pipefit
