#pragma once

#include <unordered_map>

#include "core/pair_source.hpp"
#include "core/weld_rule.hpp"
#include "match/host_fits.hpp"
#include "match/partner_lists.hpp"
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
      : profiles_(profiles), rule_(rule), partners_(partners), fits_(profiles, rule) {}

  std::span<const Partner> nearest(End end, std::size_t count) override;
  Fit fit(End a, End b) override { return fits_.fit(a, b); }
  std::vector<Fit> fit_each(std::span<const std::pair<End, End>> pairs) override;
  std::vector<float> fit_within(End end, std::span<const End> others, float limit) override {
    return fits_.fit_within(end, others, limit);
  }
  float judged_at(End a, End b, Step step) override { return judged_hilo(profiles_, rule_, a, b, step); }
  void curve(End a, End b, std::span<float> hilos) override { fits_.curve(a, b, hilos); }

 private:
  Profiles profiles_;
  PairRule rule_;
  const PartnerLists& partners_;
  std::optional<EndIndex> index_;  ///< For the longer lists.
  std::unordered_map<std::uint32_t, std::vector<Partner>> longer_lists_;
  HostFits fits_;
};

}  // namespace pipefit
