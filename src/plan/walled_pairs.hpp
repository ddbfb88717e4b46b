#pragma once

#include <unordered_map>
#include <vector>

#include "core/pair_source.hpp"
#include "core/wall.hpp"
#include "core/weld_rule.hpp"
#include "plan/search/effort.hpp"

namespace pipefit {

/// Pairs with only the marks that keep the limits on the wall. A pair that has none fits by `unweldable_mm`.
///
/// The bore's own fit is a lower bound, so the engines need know nothing of walls.
class WalledPairs final : public PairSource {
 public:
  /// The first two must outlive it.
  WalledPairs(PairSource& bores, const Lot& lot, const WallLimits& limits)
      : bores_(bores), lot_(lot), limits_(limits), hilos_(lot.points), ranges_(lot.ends()) {}

  /// Finds the partners at hand of every end, on several threads. Throws Cancelled.
  void find_nearest(const Searching& searching);

  std::unique_ptr<PairSource> twin() const override;
  /// Where too few are found, the end's own pipe, which nothing joins, fills the list at the hi-lo up to
  /// which it is whole.
  std::span<const Partner> nearest(End end, std::size_t count) override;
  Fit fit(End a, End b) override;
  float judged_at(End a, End b, Step step) override { return bores_.judged_at(a, b, step); }
  void curve(End a, End b, std::span<float> hilos) override;

 private:
  bool is_ruled_out(End a, End b);
  std::vector<Partner> nearest_among(End end, std::size_t count, std::size_t depth);

  std::unique_ptr<PairSource> own_bores_;  ///< Of a twin.
  PairSource& bores_;
  const Lot& lot_;
  WallLimits limits_;
  std::vector<float> hilos_;
  std::vector<std::optional<WallRanges>> ranges_;
  std::unordered_map<std::uint32_t, std::vector<Partner>> lists_;
};

}  // namespace pipefit
