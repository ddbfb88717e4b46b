#pragma once

// An end's nearest partners without fitting every pair, exact to the bit and with the same ties.
//
// Ends are taken in ever wider rings of median radius, so the likest come first and set a cut-off. Those that
// pass the sieve are fitted, least bound first, and a fit gives up at the list's last.
//
// An end whose list is finished has found every pair within its last, and tells its partners. So a later end
// with a nearer cut-off passes it over.

#include <functional>
#include <optional>
#include <stop_token>

#include "match/partner_lists.hpp"
#include "match/pruned_fit.hpp"
#include "match/sieve.hpp"

namespace pipefit {

/// One thread's search. The index must outlive it.
class PartnerSearch {
 public:
  PartnerSearch(Profiles profiles, const PairRule& rule, const EndIndex& index)
      : profiles_(profiles),
        index_(index),
        fit_(profiles, rule),
        mirrored_(profiles.points, rule.miss_steps) {}

  /// As PairSource::nearest().
  std::vector<Partner> nearest(End end, std::size_t count) { return nearest(end, count, {}, {}); }
  /// The nearest among the `known` partners, and among the ends whose `settled` gap, by place, is too narrow
  /// to have made them known.
  std::vector<Partner> nearest(End end, std::size_t count, std::vector<Partner> known,
                               std::span<const std::atomic<float>> settled);
  /// What the searches so far have cost, in fits.
  double work() const { return work_; }

 private:
  float cut_off() const { return list_.size() < count_ ? INFINITY : list_.front().hilo; }
  void fit_candidates();
  void offer(Partner partner);

  Profiles profiles_;
  const EndIndex& index_;
  PrunedFit fit_;
  MirroredEnd mirrored_;
  std::size_t count_ = 0;
  std::vector<Partner> list_;  ///< A heap, with the farthest on top.
  std::vector<Sieve::Candidate> candidates_;
  double work_ = 0;
};

struct SearchRequest {
  PairRule rule;
  unsigned threads = 0;  ///< 0 means one for each core.
  std::stop_token stop;
  std::function<void(double)> progress;  ///< Takes the share that is done, on the caller's thread.
};

/// Every end's list. Nothing if a sample of the ends shows that all pairs would cost less: in a small lot, or
/// where ends are all alike or mere noise.
std::optional<PartnerLists> search_partners(Profiles profiles, const SearchRequest& request);

}  // namespace pipefit
