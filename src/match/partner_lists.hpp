#pragma once

#include <vector>

#include "core/band.hpp"
#include "core/pair_source.hpp"

namespace pipefit {

/// Each end's nearest ends on other pipes, gathered band by band so that no matrix is kept.
class PartnerLists {
 public:
  static constexpr std::size_t length = PairSource::partners_at_hand;

  /// With no partners yet.
  explicit PartnerLists(std::uint32_t ends = 0);

  void add(const Band& band);
  /// It may be in the list already.
  void offer(End end, Partner partner);

  /// Nearest first. Shorter than `length` only in a small lot, or before the last band.
  std::span<const Partner> of(End end) const;

  friend bool operator==(const PartnerLists&, const PartnerLists&) = default;

 private:
  std::vector<Partner> partners_;  ///< `length` for each end; vacant places have infinite hi-lo.
  std::vector<float> farthest_;    ///< The hi-lo in each list's last place, together for the cache's sake.
};

}  // namespace pipefit
