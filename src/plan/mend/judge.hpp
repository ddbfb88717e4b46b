#pragma once

#include <span>
#include <unordered_map>
#include <vector>

#include "core/pair_source.hpp"
#include "plan/mend/damage.hpp"
#include "plan/search/effort.hpp"

namespace pipefit::planning {

/// What a mend costs. Lower is better, key by key.
struct Toll {
  std::uint32_t broken = 0;   ///< How far it is from keeping the yard's rules.
  std::uint32_t failing = 0;  ///< Of the welds that are to be mended, or new.
  std::uint32_t lacking = 0;  ///< Pipes too few, or too many.
  std::uint32_t excess = 0;   ///< Tenths of its limit by which the worst new weld is worse than any was.
  std::uint32_t changed = 0;  ///< Welds, from what the crew holds.
  std::uint32_t touched = 0;  ///< Welds, from the plan that is mended.

  auto faults() const { return std::tuple(broken, failing, lacking); }
  bool is_whole() const { return broken == 0 && failing == 0 && lacking == 0; }

  friend auto operator<=>(const Toll&, const Toll&) = default;
};

/// A whole string, as the end by which each pipe is entered.
using Entries = std::vector<End>;

struct Draft {
  Entries entries;
  Toll toll;
  std::vector<std::uint32_t> failing;  ///< The places that such welds lead into.
  std::vector<std::uint32_t> fresh;    ///< Those that new welds lead into.
};

/// What a mend may do to a plan, and what that costs. It needs no partner lists: it measures an end against
/// the lot when first asked about it.
class Judge {
 public:
  /// The plan's welds need not form a string. All arguments must outlive the judge.
  Judge(const Lot& lot, PairSource& pairs, const Plan& plan, const Damage& damage, std::uint32_t wanted_pipes,
        Effort& effort);

  const Lot& lot() const { return lot_; }
  const PlanOptions& options() const { return plan_.options; }
  Effort& effort() const { return effort_; }
  std::uint32_t wanted_pipes() const { return wanted_pipes_; }

  /// The plan's weld of these two ends, this way round, or null.
  const Weld* painted(End fixed, End loose) const {
    const Weld* weld = painted_[fixed.index];
    return weld != nullptr && weld->loose == loose ? weld : nullptr;
  }
  /// It is in a made weld.
  bool is_locked(End end) const { return is_locked_[end.index]; }
  /// It may be brought in, or left out.
  bool is_movable(Pipe pipe) const {
    return is_usable_[pipe] && !is_locked(End::of(pipe, Side::north)) &&
           !is_locked(End::of(pipe, Side::south));
  }
  /// Whether no rule forbids outright that a pipe is entered so, at about this place.
  bool may_enter(End loose, std::uint32_t place) const;

  /// Judged, at the painted mark if there is one.
  float hilo(End fixed, End loose);
  /// The free ends that pass with this one under some limit, and a few that nearly do, the nearest first.
  std::span<const Partner> partners(End end);

  /// With every new weld at its best rotation.
  Draft draft(Entries entries);
  /// Adds a weld, whose ends and mark are chosen, to the toll. Says whether it counts as failing.
  bool add(Toll& toll, const Weld& weld, float limit_mm) const;

 private:
  Fit fit(End fixed, End loose);
  std::uint32_t distance_from_rules(const Entries& entries) const;

  const Lot& lot_;
  PairSource& pairs_;
  const Plan& plan_;
  Effort& effort_;
  std::uint32_t wanted_pipes_;
  double allowance_ = 1;  ///< The greatest share of its limit that a weld which is left alone takes.
  // By the index of an end.
  std::vector<const Weld*> painted_;
  std::vector<const Mark*> issued_;
  std::vector<bool> is_locked_;
  std::vector<bool> is_left_alone_;
  // By pipe.
  std::vector<bool> is_usable_;
  std::vector<std::uint32_t> depths_;  ///< In the rack.
  std::vector<std::uint32_t> pins_;    ///< The place from 1, or 0.
  std::vector<std::uint32_t> built_;   ///< Its number from 1 among the pipes of made welds, or 0.
  std::vector<Pipe> rack_;
  std::unordered_map<std::uint64_t, Fit> fits_;
  std::unordered_map<std::uint32_t, std::vector<Partner>> partners_;
};

}  // namespace pipefit::planning
