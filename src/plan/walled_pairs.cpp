#include "plan/walled_pairs.hpp"

#include <algorithm>
#include <atomic>
#include <thread>

#include "core/parallel.hpp"

namespace pipefit {

std::unique_ptr<PairSource> WalledPairs::twin() const {
  std::unique_ptr<PairSource> bores = bores_.twin();
  auto other = std::make_unique<WalledPairs>(*bores, lot_, limits_);
  other->own_bores_ = std::move(bores);
  return other;
}

void WalledPairs::find_nearest(const Searching& searching) {
  std::vector<std::vector<Partner>> lists(lot_.ends());
  std::atomic<std::uint32_t> next = 0;
  const std::thread::id caller = std::this_thread::get_id();
  in_parallel(
      searching.threads > 0 ? searching.threads : core_count(),
      [&](std::size_t /*thread*/) {
        const std::unique_ptr<PairSource> own = twin();
        for (End end{next++}; end.index < lists.size(); end.index = next++) {
          throw_if_cancelled(searching.stop);
          const std::span<const Partner> list = own->nearest(end, partners_at_hand);
          lists[end.index].assign(list.begin(), list.end());
          if (searching.progress && end.index % 32 == 0 && std::this_thread::get_id() == caller)
            searching.progress(static_cast<double>(end.index) / lot_.ends());
        }
      },
      searching.threads);
  if (searching.progress) searching.progress(1);
  for (std::uint32_t end = 0; end < lists.size(); ++end) lists_[end] = std::move(lists[end]);
}

bool WalledPairs::is_ruled_out(End a, End b) {
  if (!lot_.has_outside(a) || !lot_.has_outside(b)) return false;
  for (const End end : {a, b})
    if (!ranges_[end.index]) ranges_[end.index].emplace(lot_, end);
  return ranges_[a.index]->rule_out(*ranges_[b.index], limits_);
}

Fit WalledPairs::fit(End a, End b) {
  const Fit free = bores_.fit(a, b);
  if (is_ruled_out(a, b)) return {unweldable_mm, free.step};
  std::optional<WallPair> walls = WallPair::of(lot_, a, b);
  if (!walls || walls->keeps(free.step, limits_)) return free;
  // Most pairs that fail there fail everywhere, and the bores' curve costs more than to find that out.
  std::vector<Step> kept;
  for (std::uint32_t step = 0; step < lot_.points; ++step)
    if (walls->keeps(static_cast<Step>(step), limits_)) kept.push_back(static_cast<Step>(step));
  Fit best{unweldable_mm, free.step};
  if (!kept.empty()) bores_.curve(a, b, hilos_);
  for (const Step step : kept) best = std::min(best, {hilos_[step], step});
  return best;
}

void WalledPairs::curve(End a, End b, std::span<float> hilos) {
  bores_.curve(a, b, hilos);
  std::optional<WallPair> walls = WallPair::of(lot_, a, b);
  for (std::uint32_t step = 0; walls && step < lot_.points; ++step)
    if (!walls->keeps(static_cast<Step>(step), limits_)) hilos[step] = INFINITY;
}

/// From the `depth` nearest bores.
std::vector<Partner> WalledPairs::nearest_among(End end, std::size_t count, std::size_t depth) {
  const std::span<const Partner> near = bores_.nearest(end, depth);
  const std::vector candidates(near.begin(), near.end());
  const bool is_whole_row = candidates.size() == lot_.ends() - 2;
  std::vector<Partner> list;
  for (const Partner& candidate : candidates) {
    if (list.size() == count && list.back() < candidate) return list;
    const Partner partner{is_ruled_out(end, candidate.end) ? unweldable_mm : fit(end, candidate.end).hilo,
                          candidate.end};
    list.insert(std::ranges::upper_bound(list, partner), partner);
    if (list.size() > count) list.pop_back();
  }
  if (is_whole_row) return list;
  const float reach = candidates.back().hilo;
  std::erase_if(list, [&](Partner partner) { return partner.hilo > reach; });
  list.resize(count, {reach, end.other()});
  return list;
}

std::span<const Partner> WalledPairs::nearest(End end, std::size_t count) {
  count = std::min<std::size_t>(count, lot_.ends() - 2);
  std::vector<Partner>& list = lists_[end.index];
  if (list.size() < count) {
    list = nearest_among(end, count, count);
    if (list[count / 3].end == end.other()) list = nearest_among(end, count, 16 * count);
  }
  return std::span(list).first(count);
}

}  // namespace pipefit
