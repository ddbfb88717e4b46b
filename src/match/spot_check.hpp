#pragma once

// Some drivers give wrong answers without any error, so part of what a device computes is measured again on
// the host. A difference throws opencl::Error.

#include <set>

#include "core/string.hpp"
#include "match/engine.hpp"
#include "match/matched_lot.hpp"

namespace pipefit {

/// The sample is seeded, and so the same in every run on a lot of one size.
class SpotCheck {
 public:
  SpotCheck(Profiles profiles, const PairRule& rule);

  /// Short runs of cells, from the first row of the matrix to its last.
  void check(FinishedBand& band, bool is_cut_off = false);
  /// That every list is full of real ends, the hi-los in a few, and one against its row: all of it,
  /// unless profiles are long. No cell that has been checked may be missing from them.
  void check(const PartnerLists& lists);
  /// That they count every pair, and span the cells that have been checked.
  void check(const Totals& totals) const;

 private:
  Profiles profiles_;
  std::set<std::pair<std::uint32_t, std::uint32_t>> runs_;  ///< The row and the first column of each.
  MatchedLot host_;
  Totals seen_;
  std::vector<std::pair<End, Partner>> cells_;
};

/// Every weld's two ends, measured by `host`, must stand in each other's lists just where they belong.
void check_welds(std::span<const Weld> welds, const PartnerLists& lists, PairSource& host);

}  // namespace pipefit
