#include "match/sieve.hpp"

#include <algorithm>
#include <numeric>

#include "core/parallel.hpp"

// Highway compiles this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "match/sieve.cpp"
#include <hwy/foreach_target.h>  // Must come before highway.h.
#include <hwy/highway.h>

#include "match/pair_gaps.hpp"

HWY_BEFORE_NAMESPACE();
namespace pipefit::HWY_NAMESPACE {
namespace {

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

constexpr std::size_t probed_at_once = 16;

constexpr auto rounded_down = [](Level level) { return static_cast<Coarse>(level / levels_in_coarse); };

void prefetch(const EndIndex::Entry& entry) {
  constexpr std::size_t cache_line = 64;
#pragma GCC unroll 8
  for (std::size_t byte = 0; byte < sizeof(entry); byte += cache_line)
    __builtin_prefetch(reinterpret_cast<const char*>(&entry) + byte);
}

/// Adds those of a few candidates that are still within `widest_gap` to `kept`. Each step takes them all, so
/// that no step waits for the one before, and none has a branch that cannot be predicted.
void probe_few(const EndIndex& index, const MirroredEnd& mirrored, const Coarse* wedges, float widest_gap,
               std::span<const Sieve::Candidate> few, std::span<const Sieve::Candidate> next,
               std::vector<Sieve::Candidate>& kept) {
  constexpr hn::CappedTag<Coarse, EndIndex::blocks> levels;
  struct Probing {
    alignas(64) std::array<Coarse, EndIndex::blocks> bounds;
    std::array<Coarse, 2 * Probes::sectors> probes;
    Coarse ceiling;
    std::uint64_t open_blocks;
  };
  std::array<Probing, probed_at_once> all;  // NOLINT(*-member-init)
  for (std::size_t k = 0; k < few.size(); ++k) {
    const Probes& probes = index.entries[few[k].place].probes;
    const Gauge gauge(probes, mirrored);
    std::ranges::transform(gauge.levels_of(probes), all[k].probes.begin(), rounded_down);
    all[k].ceiling = rounded_down(gauge.ceiling(widest_gap));
  }
  std::array<std::size_t, probed_at_once> open;  // NOLINT(*-member-init)
  std::size_t count = 0;
  for (std::size_t k = 0; k < few.size(); ++k) {
    if (k < next.size()) prefetch(index.entries[next[k].place]);
    const auto& places = index.entries[few[k].place].wedges;
    const auto ceiling = hn::Set(levels, all[k].ceiling);
    std::uint64_t open_blocks = 0;
    for (std::size_t block = 0; block < EndIndex::blocks; block += hn::Lanes(levels)) {
      auto bound = hn::Zero(levels);
#pragma GCC unroll 32
      for (std::size_t probe = 0; probe < places.size(); ++probe)
        bound = hn::Max(bound, hn::SaturatedSub(hn::Set(levels, all[k].probes[probe]),
                                                hn::LoadU(levels, wedges + places[probe] + block)));
      hn::Store(bound, levels, &all[k].bounds[block]);
      open_blocks |= bits_of(levels, hn::Eq(hn::Min(bound, ceiling), bound)) << block;
    }
    all[k].open_blocks = open_blocks;
    open[count] = k;
    count += open_blocks != 0 ? 1 : 0;
  }
  for (const std::size_t k : std::span(open).first(count)) {
    Coarse coarse = UINT8_MAX;
    for (const Coarse bound : all[k].bounds) coarse = std::min(coarse, bound);
    const auto least = static_cast<Level>(coarse * levels_in_coarse);
    kept.push_back(
        {std::max(few[k].bound, Gauge(index.entries[few[k].place].probes, mirrored).bound_mm(least)),
         few[k].place, all[k].open_blocks});
  }
}

void probe(const EndIndex& index, const MirroredEnd& mirrored, const Coarse* wedges, float widest_gap,
           std::span<const Sieve::Candidate> candidates, std::vector<Sieve::Candidate>& kept) {
  for (std::size_t first = 0; first < candidates.size(); first += probed_at_once) {
    const auto from = [&](std::size_t at) {
      const std::span rest = candidates.subspan(std::min(at, candidates.size()));
      return rest.first(std::min(rest.size(), probed_at_once));
    };
    probe_few(index, mirrored, wedges, widest_gap, from(first), from(first + probed_at_once), kept);
  }
}

}  // namespace
}  // namespace pipefit::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace pipefit {
namespace {

HWY_EXPORT(sift_by_ranks);
HWY_EXPORT(probe);

constexpr std::size_t spare_lanes = 8;

/// Wedges that start a block apart lie side by side, so that a probe's are read as vectors.
struct WedgeLayout {
  explicit WedgeLayout(std::size_t points)
      : block(PrunedFit::block_of(points)), row((points - 1) / block + EndIndex::blocks) {}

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
      Coarse* const row = &wedges_[layout.place(is_low, phase)];
      for (std::size_t k = 0; k < layout.row; ++k)
        row[k] = static_cast<Coarse>(
            (widest[std::min(phase + k * layout.block, widest.size() - 1)] + levels_in_coarse - 1) /
            levels_in_coarse);
    }
  }
}

std::size_t Sieve::add_candidates(std::size_t first, std::size_t last, float widest_gap,
                                  std::span<const std::atomic<float>> settled,
                                  std::vector<Candidate>& candidates) const {
  constexpr std::size_t batch = 1024;
  std::array<Candidate, batch + spare_lanes> found;
  std::size_t probed = 0;
  for (; first < last; first += batch) {
    std::size_t count =
        HWY_DYNAMIC_DISPATCH(sift_by_ranks)(index_, index_.places[mirrored_.end.index], first,
                                            std::min(first + batch, last), widest_gap, found.data());
    if (!settled.empty())
      for (const Candidate one : std::span(found).first(std::exchange(count, 0))) {
        found[count] = one;
        count += settled[one.place] > widest_gap ? 0 : 1;
      }
    probed += count;
    HWY_DYNAMIC_DISPATCH(probe)(index_, mirrored_, wedges_.data(), widest_gap, {found.data(), count},
                                candidates);
  }
  return probed;
}

}  // namespace pipefit
#endif
