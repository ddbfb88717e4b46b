#include "match/matched_lot.hpp"

#include <algorithm>

#include "core/parallel.hpp"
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

std::vector<Fit> MatchedLot::fit_each(std::span<const std::pair<End, End>> pairs) {
  std::vector<Fit> fits(pairs.size());
  const PrunedFit fit(profiles_, rule_);
  in_parallel_runs(pairs.size(), profiles_.ends_in_task(), [&](std::size_t first, std::size_t last) {
    MirroredEnd mirrored(profiles_.points, rule_.miss_steps);
    for (std::size_t k = first; k < last; ++k) {
      mirrored.assign(profiles_, pairs[k].first);
      const Probes probes = choose_probes(profiles_.profile(pairs[k].second));
      fit(std::array{PrunedFit::Pair{pairs[k].second, &probes, &mirrored}}, {&fits[k], 1});
    }
  });
  return fits;
}

}  // namespace pipefit
