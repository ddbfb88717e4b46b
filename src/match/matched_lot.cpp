#include "match/matched_lot.hpp"

#include <algorithm>

namespace pipefit {

std::span<const Partner> MatchedLot::nearest(End end, std::size_t count) {
  const std::size_t others = profiles_.ends() - 2;
  count = std::min(count, others);
  if (count <= partners_.of(end).size()) return partners_.of(end).first(count);

  std::vector<Partner>& list = longer_lists_[end.index];
  if (list.size() < count) {
    std::vector<Partner> row;
    row.reserve(others);
    for (End other; other.index < profiles_.ends(); ++other.index)
      if (other.pipe() != end.pipe()) row.push_back({fit(end, other).hilo, other});
    // The row is the cost, so keep more of it than was asked for.
    const auto kept = row.begin() + static_cast<std::ptrdiff_t>(std::min(4 * count, others));
    std::partial_sort(row.begin(), kept, row.end());
    list.assign(row.begin(), kept);
  }
  return std::span(list).first(count);
}

}  // namespace pipefit
