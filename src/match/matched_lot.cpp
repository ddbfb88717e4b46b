#include "match/matched_lot.hpp"

#include <algorithm>

#include "match/partner_search.hpp"

namespace pipefit {

std::span<const Partner> MatchedLot::nearest(End end, std::size_t count) {
  count = std::min<std::size_t>(count, profiles_.ends() - 2);
  if (count <= partners_.of(end).size()) return partners_.of(end).first(count);

  std::vector<Partner>& list = longer_lists_[end.index];
  if (list.size() < count) {
    if (!index_) index_.emplace(profiles_, 0);
    list = PartnerSearch(profiles_, rule_, *index_).nearest(end, count);
  }
  return std::span(list).first(count);
}

}  // namespace pipefit
