#pragma once

#include <optional>
#include <unordered_map>

#include "core/pair_source.hpp"
#include "core/weld_rule.hpp"
#include "match/partner_lists.hpp"
#include "match/pruned_fit.hpp"
#include "match/sieve.hpp"

namespace pipefit {

/// Answers the planner from an engine's partner lists, and computes whatever else it asks.
///
///     const MatchResult result = CpuEngine().match(lot, {.partners = true});
///     MatchedLot pairs(lot, result.partners);
class MatchedLot final : public PairSource {
 public:
  /// The first two must outlive this object. The partners must have been found under the rule.
  MatchedLot(Profiles profiles, const PartnerLists& partners, const PairRule& rule = {})
      : MatchedLot(profiles, rule) {
    partners_ = &partners;
  }
  /// With no lists, for pairs on demand. A run of calls with the same first end is faster.
  MatchedLot(Profiles profiles, const PairRule& rule)
      : profiles_(profiles),
        rule_(rule),
        probes_(profiles.ends()),
        fit_(profiles, rule),
        mirrored_(profiles.points, rule.miss_steps) {}

  std::unique_ptr<PairSource> twin() const override;
  std::span<const Partner> nearest(End end, std::size_t count) override;
  Fit fit(End a, End b) override;
  std::vector<Fit> fit_each(std::span<const std::pair<End, End>> pairs) override;
  std::vector<float> fit_within(End end, std::span<const End> others, float limit) override;
  float judged_at(End a, End b, Step step) override { return judged_hilo(profiles_, rule_, a, b, step); }
  void curve(End a, End b, std::span<float> hilos) override;

 private:
  void load(End end);
  PrunedFit::Pair pair_with(End fixed);

  Profiles profiles_;
  PairRule rule_;
  const PartnerLists* partners_ = nullptr;
  std::optional<EndIndex> index_;  ///< For the longer lists.
  std::unordered_map<std::uint32_t, std::vector<Partner>> longer_lists_;
  std::vector<std::optional<Probes>> probes_;
  std::size_t probed_ = 0;
  PrunedFit fit_;
  MirroredEnd mirrored_;
  bool loaded_ = false;
};

}  // namespace pipefit
