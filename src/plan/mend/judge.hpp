#pragma once

#include <cmath>
#include <span>
#include <unordered_map>
#include <vector>

#include "core/pair_source.hpp"
#include "core/rules.hpp"
#include "core/score.hpp"
#include "plan/mend/damage.hpp"
#include "plan/search/effort.hpp"

namespace pipefit::planning {

struct Draft {
  Entries entries;
  Score score;
  std::vector<std::uint32_t> failing;  ///< The places that such welds lead into.
  std::vector<std::uint32_t> fresh;    ///< Those that new welds lead into.
  double window_deg = 180;             ///< The narrowest of the new welds, once that is measured.
};

/// What a mend may do to a string, and what that costs. It needs no partner lists: it measures an end against
/// the lot when first asked about it.
class Judge {
 public:
  /// All arguments must outlive the judge.
  Judge(const Rules& rules, PairSource& pairs, const String& present, const Damage& damage, Effort& effort);

  const Lot& lot() const { return rules_.lot(); }
  const PlanOptions& options() const { return rules_.options(); }
  Effort& effort() const { return effort_; }
  std::uint32_t wanted_pipes() const { return wanted_pipes_; }
  /// The limit of the weld after each pipe.
  std::vector<float> limits_along(const Entries& entries) const;

  /// The made or painted weld of these two ends, this way round, or null.
  const Weld* painted(End fixed, End loose) const {
    const Weld* weld = painted_[fixed.index];
    return weld != nullptr && weld->loose == loose ? weld : nullptr;
  }
  /// It is in a made weld.
  bool is_locked(End end) const { return is_locked_[end.index]; }
  /// It may be brought in, or left out.
  bool is_movable(Pipe pipe) const { return rules_.is_usable(pipe) && !rules_.is_in_section(pipe); }
  /// Whether no rule forbids outright that a pipe is entered so, at about this place.
  bool may_enter(End loose, std::uint32_t place) const;

  /// Judged, at the painted mark if there is one.
  float hilo(End fixed, End loose);
  /// Judged, at the weld's own mark.
  float hilo(const Weld& weld);
  /// The free ends that pass with this one under some limit, and a few that nearly do, the nearest first.
  std::span<const Partner> partners(End end);

  /// Judged, at the best rotation.
  Fit fit(End fixed, End loose);

  /// With every new weld at its best rotation.
  Draft draft(Entries entries);
  /// Adds a weld, whose ends and mark are chosen, to the score. Says whether it counts as failing.
  bool add(Score& score, const Weld& weld, float judged_mm, float limit_mm) const;

 private:
  const Rules& rules_;
  PairSource& pairs_;
  Effort& effort_;
  std::uint32_t wanted_pipes_;
  double allowance_ = 1;  ///< The greatest share of its limit that a weld which is left alone takes.
  /// The share that no weld may pass: the present worst, unless the string must change whatever that costs.
  double ceiling_ = INFINITY;
  // By the index of an end.
  std::vector<const Weld*> painted_;
  std::vector<float> painted_mm_;
  std::vector<const Mark*> issued_;
  std::vector<bool> is_locked_;
  std::vector<bool> is_left_alone_;
  std::vector<std::uint32_t> depths_;  ///< Of each pipe in the rack.
  std::unordered_map<std::uint64_t, Fit> fits_;
  std::unordered_map<std::uint32_t, std::vector<Partner>> partners_;
};

}  // namespace pipefit::planning
