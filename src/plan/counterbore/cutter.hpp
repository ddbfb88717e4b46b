#pragma once

#include <array>
#include <optional>
#include <unordered_map>
#include <vector>

#include "core/cut.hpp"
#include "core/weld_rule.hpp"
#include "plan/search/effort.hpp"

// The least cuts that make a pair of ends pass. At one rotation, with L the limit, A must be cut to within L
// of B wherever B lies more than L outside it, and likewise B. Centring a cut end moves its radii by no more
// than a known shift. So the same holds with L and the shifts, which rules out most rotations and gives the
// least diameters worth trying. From there each is tried, on the ends as they will be scanned.

namespace pipefit::planning {

/// A radius for each of two ends; 0 for one that is not cut.
using Radii = std::array<float, 2>;

struct PairCut {
  Radii radii{};
  double metal_mm2 = 0;

  int ends() const { return (radii[0] > 0 ? 1 : 0) + (radii[1] > 0 ? 1 : 0); }
};

/// What a weld takes. The first three are its ends to cut.
enum class Need : std::uint8_t { nothing, one_end, both_ends, failure, impossible };

/// Whether the least cuts tell what every pair needs. A deeper one may be what keeps a limit on the wall.
inline bool is_priced_exactly(const Lot& lot, const PlanOptions& options) {
  return !options.max_scf && !(options.outside_limit_mm && options.centre_cuts && lot.is_centred);
}

class Cutter {
 public:
  /// The options must have been checked. The lot, as it was scanned, and the effort must outlive it. An end
  /// whose wall has not been measured is never cut, and nor is an end item.
  Cutter(const Lot& lot, const PlanOptions& options, Effort& effort);
  Cutter(const Cutter&) = delete;
  Cutter& operator=(const Cutter&) = delete;

  /// That of the welds that are asked about from now on. At first it is the plan's own.
  void set_limit(float limit_mm) { limit_ = limit_mm - margin_mm_; }

  /// For a pair that fails as it is: whether cutting no more than `ends` of it can make it pass. A run of
  /// calls with the same `a` is faster.
  bool can_pass(End a, End b, int ends) { return search({{a, b}, {}, true}, ends).has_value(); }
  /// For such a pair: the fewest ends to cut, or a failure.
  Need need(End a, End b);
  /// Lowers each failure among the `needs`, which are by step, to the fewest ends to cut at that step.
  void lower_needs(End a, End b, std::span<Need> needs);
  /// The fewest ends, and then the least metal, over all rotations or at one. Cuts that are `planned` already
  /// only get deeper. Nothing if the wall forbids it.
  std::optional<PairCut> least(End a, End b, Radii planned = {}, std::optional<Step> only_step = {});

 private:
  static constexpr std::size_t ranks = 9;

  struct Counterbored {
    CutEnd end;
    double metal_mm2 = 0;
  };
  struct Facts {
    std::array<float, ranks> sorted;  ///< From the least radius to the greatest.
    float deepest = 0;                ///< The greatest cut that leaves the minimum wall; 0 if none does.
    float shift = 0;                  ///< See CutEnd::greatest_shift_mm().
    std::unordered_map<float, Counterbored> cuts;
  };
  struct Question {
    std::array<End, 2> ends;
    Radii planned{};
    bool takes_any = false;
    std::optional<Step> only_step;
    std::span<Need> needs;  ///< If there are any, every step that still fails is tried, and they are lowered.
  };

  bool is_within(float above, float below) const {
    return passes((above - below) + rule_.scan_error_mm, limit_);
  }
  float radius_of(double steps) const { return static_cast<float>(steps * step_mm_ / 2); }
  /// The least cut that is more than `rise` above a radius; infinite if no size is.
  float radius_above(float radius, float rise = 0) const;
  Facts& facts_of(End end);
  const Counterbored& cut_of(End end, float radius);
  void load(End a);
  bool may_pass(Profile b, std::uint32_t step, Radii caps, float shift);
  float excess(const CutEnd& a, const CutEnd& b, Step step);
  bool keeps_wall(const Question& asked, Radii radii, Step step);
  Radii least_worth_trying(const Question& asked, Step step, float shift);
  std::optional<PairCut> least_at(const Question& asked, Step step, Radii caps, float shift,
                                  double most_metal);
  void try_rotations(const Question& asked, Radii caps, std::optional<PairCut>& best);
  std::optional<PairCut> search(const Question& asked, int new_ends);

  const Lot& lot_;
  PairRule rule_;
  WallLimits wall_limits_;
  float margin_mm_, limit_;
  double step_mm_, min_wall_mm_;
  std::vector<float> sizes_;  ///< The radii of the bore sizes.
  Directions directions_;
  Effort& effort_;
  std::vector<std::optional<Facts>> facts_;
  std::optional<End> loaded_;
  std::vector<float> low_, high_;  ///< Its radii within the miss of each sample, mirrored, for two turns.
  std::uint32_t suspect_ = 0;      ///< The sample at which the last trial failed.
};

}  // namespace pipefit::planning
