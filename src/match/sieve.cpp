#include "match/sieve.hpp"

#include <algorithm>
#include <numeric>

#include "core/parallel.hpp"

// Highway compiles this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "match/sieve.cpp"
#include <hwy/foreach_target.h>  // Must come before highway.h.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace pipefit::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

/// Writes the candidates by rank to `found`, and returns their number.
std::size_t sift_by_ranks(const EndIndex& index, std::size_t own, std::size_t first, std::size_t last,
                          float widest_gap, Sieve::Candidate* found) {
  constexpr hn::CappedTag<float, 8> floats;
  std::size_t count = 0;
  for (; first < last; first += hn::Lanes(floats)) {
    auto bound = hn::Zero(floats);
#pragma GCC unroll 8
    for (const std::vector<float>& radii : index.radii)
      bound = hn::Max(bound, hn::AbsDiff(hn::LoadU(floats, &radii[first]), hn::Set(floats, radii[own])));
    std::array<float, 8> bounds{};
    hn::StoreU(bound, floats, bounds.data());
#pragma GCC unroll 8
    for (std::size_t lane = 0; lane < hn::Lanes(floats); ++lane) {
      found[count] = {bounds[lane], static_cast<std::uint32_t>(first + lane)};
      count += bounds[lane] <= widest_gap ? 1 : 0;
    }
  }
  while (count > 0 && found[count - 1].place >= last) --count;
  return count;
}

void raise_by_wedges(const EndIndex& index, const MirroredEnd& mirrored, const Level* wedges,
                     std::span<Sieve::Candidate> candidates) {
  constexpr hn::CappedTag<Level, 32> levels;
  constexpr std::size_t ahead = 6, cache_line = 64;
  for (std::size_t k = 0; k < candidates.size(); ++k) {
    const auto* coming = reinterpret_cast<const char*>(
        &index.entries[candidates[std::min(k + ahead, candidates.size() - 1)].place]);
#pragma GCC unroll 8
    for (std::size_t byte = 0; byte < sizeof(EndIndex::Entry); byte += cache_line)
      __builtin_prefetch(coming + byte);

    const EndIndex::Entry& entry = index.entries[candidates[k].place];
    const Gauge gauge(entry.probes, mirrored);
    const auto probes = gauge.levels_of(entry.probes);
    auto least = hn::Set(levels, top_level);
#pragma GCC unroll 4
    for (std::size_t block = 0; block < EndIndex::blocks; block += hn::Lanes(levels)) {
      auto bound = hn::Zero(levels);
#pragma GCC unroll 32
      for (std::size_t probe = 0; probe < probes.size(); ++probe)
        bound = hn::Max(bound, hn::Sub(hn::Set(levels, probes[probe]),
                                       hn::LoadU(levels, wedges + entry.wedges[probe] + block)));
      least = hn::Min(least, bound);
    }
    candidates[k].bound =
        std::max(candidates[k].bound, gauge.bound_mm(hn::GetLane(hn::MinOfLanes(levels, least))));
  }
}

}  // namespace
}  // namespace pipefit::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace pipefit {
namespace {

HWY_EXPORT(sift_by_ranks);
HWY_EXPORT(raise_by_wedges);

constexpr std::size_t spare_lanes = 8;

/// Wedges that start a block apart lie side by side, so that a probe's are read as vectors.
struct WedgeLayout {
  explicit WedgeLayout(std::size_t points)
      : block((points + EndIndex::blocks - 1) / EndIndex::blocks),
        row((points - 1) / block + EndIndex::blocks) {}

  std::size_t size() const { return 2 * block * row; }
  std::size_t place(bool is_low, std::size_t sample) const {
    return ((is_low ? block : 0) + sample % block) * row + sample / block;
  }

  std::size_t block;  ///< In rotations.
  std::size_t row;
};

using Ranked = std::array<float, EndIndex::ranks.size()>;

Ranked ranked(Profile profile, std::vector<float>& radii) {
  radii.assign(profile.begin(), profile.end());
  Ranked at{};
  std::array<std::ptrdiff_t, EndIndex::ranks.size()> done{};
  for (std::size_t k = 0; k < at.size(); ++k) {
    // Each rank is sought only between the two nearest that have been found.
    done[k] = std::lround(EndIndex::ranks[k] * static_cast<double>(radii.size() - 1));
    std::ptrdiff_t from = 0, to = std::ssize(radii);
    for (const std::ptrdiff_t other : std::span(done).first(k)) {
      if (other <= done[k]) from = std::max(from, other + 1);
      if (other >= done[k]) to = std::min(to, other);
    }
    if (from < to) std::nth_element(radii.begin() + from, radii.begin() + done[k], radii.begin() + to);
    at[k] = radii[done[k]];
  }
  return at;
}

}  // namespace

EndIndex::EndIndex(Profiles profiles, unsigned threads) : entries(profiles.ends()), places(profiles.ends()) {
  constexpr std::size_t ends_in_task = 64;
  std::vector<Ranked> all(profiles.ends());
  in_parallel_runs(
      all.size(), ends_in_task,
      [&](std::size_t first, std::size_t last) {
        std::vector<float> scratch;
        for (End end{static_cast<std::uint32_t>(first)}; end.index < last; ++end.index)
          all[end.index] = ranked(profiles.profile(end), scratch);
      },
      threads);
  std::vector<std::uint32_t> order(all.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](std::uint32_t end) { return all[end].front(); });

  for (std::vector<float>& at_rank : radii) at_rank.resize(all.size() + spare_lanes);
  const WedgeLayout layout(profiles.points);
  in_parallel_runs(
      all.size(), ends_in_task,
      [&](std::size_t first, std::size_t last) {
        for (std::size_t place = first; place < last; ++place) {
          const End end{order[place]};
          places[end.index] = static_cast<std::uint32_t>(place);
          for (std::size_t rank = 0; rank < radii.size(); ++rank) radii[rank][place] = all[end.index][rank];
          Entry& entry = entries[place] = {.probes = choose_probes(profiles.profile(end)), .end = end};
          for (std::size_t k = 0; k < entry.wedges.size(); ++k)
            entry.wedges[k] =
                static_cast<std::uint16_t>(layout.place(k >= Probes::sectors, entry.probes.samples[k]));
        }
      },
      threads);
}

Sieve::Sieve(const EndIndex& index, const MirroredEnd& mirrored) : index_(index), mirrored_(mirrored) {
  const WedgeLayout layout(mirrored.points);
  wedges_.resize(layout.size());
  for (const bool is_low : {false, true}) {
    const std::span<const Level> side = mirrored.levels_against(is_low);
    std::vector<Level> widest(side.begin(), side.end());
    spread<Level>(widest, mirrored.points, layout.block, [](Level a, Level b) { return std::max(a, b); });
    for (std::size_t phase = 0; phase < layout.block; ++phase) {
      Level* const row = &wedges_[layout.place(is_low, phase)];
      for (std::size_t k = 0; k < layout.row; ++k)
        row[k] = widest[std::min(phase + k * layout.block, widest.size() - 1)];
    }
  }
}

std::size_t Sieve::add_candidates(std::size_t first, std::size_t last, float widest_gap,
                                  std::vector<Candidate>& candidates) const {
  constexpr std::size_t batch = 1024;
  std::array<Candidate, batch + spare_lanes> found;
  std::size_t probed = 0;
  for (; first < last; first += batch) {
    const std::span sifted(found.data(), HWY_DYNAMIC_DISPATCH(sift_by_ranks)(
                                             index_, index_.places[mirrored_.end.index], first,
                                             std::min(first + batch, last), widest_gap, found.data()));
    HWY_DYNAMIC_DISPATCH(raise_by_wedges)(index_, mirrored_, wedges_.data(), sifted);
    std::ranges::copy_if(sifted, std::back_inserter(candidates),
                         [&](Candidate one) { return one.bound <= widest_gap; });
    probed += sifted.size();
  }
  return probed;
}

}  // namespace pipefit
#endif
