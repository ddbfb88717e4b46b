#pragma once

#include <unordered_map>

#include "core/pair_source.hpp"
#include "match/partner_lists.hpp"
#include "match/pruned_fit.hpp"

namespace pipefit {

/// Answers the planner from an engine's partner lists, and computes whatever else it asks.
///
///     const MatchResult result = CpuEngine().match(lot, {.partners = true});
///     MatchedLot pairs(lot, result.partners);
class MatchedLot final : public PairSource {
 public:
  /// Both must outlive this object.
  MatchedLot(Profiles profiles, const PartnerLists& partners);

  std::span<const Partner> nearest(End end, std::size_t count) override;
  /// A run of calls with the same `a` is a little faster.
  Fit fit(End a, End b) override;

 private:
  Profiles profiles_;
  const PartnerLists& partners_;
  std::unordered_map<std::uint32_t, std::vector<Partner>> longer_lists_;
  std::vector<Probes> probes_;
  PrunedFit fit_;
  WrappedProfile fixed_;
  WrappedProfile mirrored_;
  std::optional<End> mirrored_end_;
};

}  // namespace pipefit
