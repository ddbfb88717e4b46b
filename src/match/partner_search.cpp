#include "match/partner_search.hpp"

#include <algorithm>
#include <mutex>
#include <thread>

#include "core/errors.hpp"
#include "core/parallel.hpp"

namespace pipefit {
namespace {

void prefetch_start(Profile profile) {
  constexpr std::size_t most = 256, in_cache_line = 16;
  for (std::size_t k = 0; k < std::min(profile.size(), most); k += in_cache_line)
    __builtin_prefetch(&profile[k]);
}

/// Whether a search from each end is likely to cost less than a fit of each pair.
bool pays(Profiles profiles, const EndIndex& index, const SearchRequest& request) {
  const std::size_t ends = profiles.ends(), samples = std::clamp<std::size_t>(ends / 128, 1, 32);
  const double allowed = 0.4 * static_cast<double>(ends * samples);
  PartnerSearch search(profiles, request.rule, index);
  for (std::size_t k = 0; k < samples && search.work() < allowed; ++k) {
    throw_if_cancelled(request.stop);
    search.nearest(index.entries[(2 * k + 1) * ends / (2 * samples)].end, PartnerLists::length);
  }
  return search.work() < allowed;
}

}  // namespace

std::vector<Partner> PartnerSearch::nearest(End end, std::size_t count, std::vector<Partner> known,
                                            std::span<const std::atomic<float>> settled) {
  mirrored_.assign(profiles_, end);
  const Sieve sieve(index_, mirrored_);
  count_ = count;
  list_ = std::move(known);
  std::ranges::make_heap(list_);
  const std::span medians = std::span(index_.radii.front()).first(index_.entries.size());
  const std::size_t own = index_.places[end.index];
  for (std::size_t low = own, high = own, width = 4 * count; count > 0; width *= 2) {
    const float widest_gap = fit_.widest_gap(cut_off());
    const auto first_where = [&](const auto& is_past) -> std::size_t {
      return std::ranges::partition_point(medians, std::not_fn(is_past)) - medians.begin();
    };
    const std::size_t lowest = first_where([&](float median) { return medians[own] - median <= widest_gap; });
    const std::size_t highest = first_where([&](float median) { return median - medians[own] > widest_gap; });
    const std::size_t first = std::clamp(lowest, low - std::min(low, width), low);
    const std::size_t last = std::clamp(highest, high, high + width);
    if (first == low && last == high) break;
    candidates_.clear();
    const std::size_t probed = sieve.add_candidates(first, low, widest_gap, settled, candidates_) +
                               sieve.add_candidates(high, last, widest_gap, settled, candidates_);
    constexpr double points_of_a_probing = 40;
    work_ += static_cast<double>(probed) * points_of_a_probing / std::max(profiles_.points, 100U);
    fit_candidates();
    low = first;
    high = last;
  }
  std::ranges::sort_heap(list_);
  return list_;
}

void PartnerSearch::fit_candidates() {
  constexpr std::size_t at_once = PrunedFit::most_at_once;
  std::erase_if(candidates_, [&](Sieve::Candidate one) {
    return index_.entries[one.place].end.pipe() == mirrored_.end.pipe();
  });
  std::ranges::sort(candidates_, {}, &Sieve::Candidate::bound);
  for (auto next = candidates_.begin();;) {
    std::array<PrunedFit::Pair, at_once> pairs;
    std::size_t count = 0;
    for (; count < at_once && next != candidates_.end() && next->bound <= fit_.widest_gap(cut_off());
         ++next) {
      const EndIndex::Entry& entry = index_.entries[next->place];
      prefetch_start(profiles_.profile(entry.end));
      pairs[count++] = {entry.end, &entry.probes, &mirrored_, next->open_blocks};
    }
    if (count == 0) return;
    std::array<Fit, at_once> fits;
    fit_(std::span(pairs).first(count), fits, cut_off());
    for (std::size_t k = 0; k < count; ++k) offer({fits[k].hilo, pairs[k].fixed});
    work_ += static_cast<double>(count);
  }
}

void PartnerSearch::offer(Partner partner) {
  const bool is_full = list_.size() == count_;
  if ((is_full && list_.front() < partner) || std::ranges::count(list_, partner.end, &Partner::end) > 0)
    return;
  if (is_full) {
    std::ranges::pop_heap(list_);
    list_.pop_back();
  }
  list_.push_back(partner);
  std::ranges::push_heap(list_);
}

std::optional<PartnerLists> search_partners(Profiles profiles, const SearchRequest& request) {
  const EndIndex index(profiles, request.threads);
  if (!pays(profiles, index, request)) return std::nullopt;
  PartnerLists lists(profiles.ends());
  std::vector<std::atomic<float>> settled(profiles.ends());
  std::array<std::mutex, 256> locks;
  const auto lock = [&](End end) { return std::scoped_lock(locks.at(end.index % locks.size())); };
  const auto known = [&](End end) {
    const auto held = lock(end);
    return std::vector(lists.of(end).begin(), lists.of(end).end());
  };
  const auto tell = [&](End end, Partner partner) {
    const auto held = lock(end);
    lists.offer(end, partner);
  };
  const std::thread::id caller = std::this_thread::get_id();
  in_parallel_runs(
      profiles.ends(), 32,
      [&](std::size_t first, std::size_t last) {
        PartnerSearch search(profiles, request.rule, index);
        for (std::size_t place = first; place < last; ++place) {
          throw_if_cancelled(request.stop);
          const End end = index.entries[place].end;
          const std::vector<Partner> nearest = search.nearest(end, PartnerLists::length, known(end), settled);
          for (const Partner partner : nearest) {
            tell(end, partner);
            tell(partner.end, {partner.hilo, end});
          }
          settled[place] = PrunedFit(profiles, request.rule).widest_gap(nearest.back().hilo);
        }
        if (request.progress && std::this_thread::get_id() == caller)
          request.progress(static_cast<double>(last) / profiles.ends());
      },
      request.threads);
  if (request.progress) request.progress(1);
  return lists;
}

}  // namespace pipefit
