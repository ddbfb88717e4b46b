#pragma once

// The least cuts that make a pair of ends pass. At one rotation, with L the limit:
//   1. A must be cut to within L of B wherever B lies more than L outside it, and likewise B.
//   2. If a cut then lies more than L above the other end's least radius, that end must follow it.
// Cuts are whole diameter steps, and a step is under 2 L, so no third round is needed.

#include <optional>
#include <vector>

#include "core/wall.hpp"
#include "core/weld_rule.hpp"
#include "plan/search/effort.hpp"

namespace pipefit::planning {

struct PairCut {
  std::array<float, 2> radii{};  ///< 0 for an end that is not cut.
  double metal_mm2 = 0;

  int ends() const { return (radii[0] > 0 ? 1 : 0) + (radii[1] > 0 ? 1 : 0); }
};

class Cutter {
 public:
  /// The options must have been checked. The lot and the effort must outlive it. An end with no outside is
  /// never cut.
  Cutter(const Lot& lot, const PlanOptions& options, Effort& effort);

  /// For a pair that fails as it is: whether cutting no more than `ends` of it can make it pass. A run of
  /// calls with the same `a` is faster.
  bool can_pass(End a, End b, int ends) { return search(a, b, ends, true).has_value(); }
  /// The fewest ends, and then the least metal, over all rotations. Nothing if the wall forbids it.
  std::optional<PairCut> least(End a, End b);
  /// At one rotation, whatever the rules for marks say of it.
  std::optional<PairCut> least_at(End a, End b, Step step);

 private:
  static constexpr std::size_t ranks = 9;

  struct Facts {
    std::array<float, ranks> sorted;  ///< From the least radius to the greatest.
    float deepest = 0;                ///< The greatest cut that leaves the minimum wall; 0 if none does.
  };

  bool is_within(float above, float below) const {
    return passes((above - below) + rule_.scan_error_mm, limit_);
  }
  float radius_of(double steps) const { return static_cast<float>(steps * step_mm_ / 2); }
  float least_radius_within(float above) const;
  const Facts& facts_of(End end);
  void load(End a);
  bool may_pass(Profile b, std::uint32_t step, std::array<float, 2> caps);
  std::optional<PairCut> search(End a, End b, int ends, bool takes_any);

  const Lot& lot_;
  PairRule rule_;
  WallLimits wall_limits_;
  float limit_;
  double step_mm_, min_wall_mm_;
  Effort& effort_;
  std::vector<std::optional<Facts>> facts_;
  std::optional<End> loaded_;
  std::vector<float> low_, high_;  ///< Its radii within the miss of each sample, mirrored, for two turns.
  std::uint32_t suspect_ = 0;      ///< The sample at which the last rotation failed.
};

}  // namespace pipefit::planning
