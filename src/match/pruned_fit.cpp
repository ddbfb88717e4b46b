#include "match/pruned_fit.hpp"

#include <algorithm>
#include <bit>
#include <limits>
#include <numeric>
#include <optional>
#include <tuple>
#include <utility>

#include "core/limits.hpp"

// Highway compiles this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "match/pruned_fit.cpp"
#include <hwy/foreach_target.h>  // Must come before highway.h.
#include <hwy/highway.h>

#include "match/pair_gaps.hpp"

HWY_BEFORE_NAMESPACE();
namespace pipefit::HWY_NAMESPACE {
namespace {

constexpr hn::CappedTag<Level, 32> levels;
using Levels = hn::Vec<decltype(levels)>;

constexpr Level closed = std::numeric_limits<Level>::max();
constexpr Step no_step = std::numeric_limits<Step>::max();
constexpr std::uint32_t long_profile = 512;
constexpr int cutting_rounds = 12;

/// A `Long` profile is worth a list of the vectors of rotations that are still open, and a glance at part of
/// a rotation before all of it is measured.
template <typename PairGaps, bool Long>
class Search {
 public:
  Search(Profile fixed, const Probes& probes, const MirroredEnd& mirrored, float limit, Level* bounds,
         Step* open)
      : gaps_(fixed, mirrored),
        fixed_(fixed),
        probes_(probes),
        gauge_(probes, mirrored),
        mirrored_(mirrored),
        bounds_(bounds),
        open_(open),
        best_{limit, no_step},
        ceiling_(gauge_.ceiling(limit)) {}

  /// Each step says whether a rotation that has not been measured may still win.
  HWY_INLINE bool start(StepRun forbidden, std::uint64_t open_blocks) {
    if (gauge_.floor() > best_.hilo) return false;
    if constexpr (Long) list_open(open_blocks);
    least_ = bound_by_probes(forbidden);
    return least_.bound <= ceiling_;
  }

  HWY_INLINE void measure_least() {
    bounds_[least_.step] = closed;
    if (Long && best_.hilo < INFINITY) {
      std::tie(measured_, worst_sample_) = gaps_.template measure<4>(least_.step);
      if (measured_ > best_.hilo) return;
    }
    std::tie(measured_, worst_sample_) = gaps_.measure(least_.step);
  }

  HWY_INLINE void choose_cut() {
    keep_if_better(measured_, least_.step);
    const bool is_low = gaps_.is_low(worst_sample_, least_.step);
    const float radius = fixed_[worst_sample_];
    const std::array shortfalls{probes_.greatest - radius, radius - probes_.least};
    cut_ = {gauge_.probe(is_low, shortfalls[is_low]),
            mirrored_.levels_against(is_low).data() + worst_sample_};
  }

  HWY_INLINE bool cut() {
    least_ = raise<1, false, true>({cut_});
    return least_.bound <= ceiling_;
  }

  HWY_INLINE void finish() { sweep(worst_sample_); }
  Fit best() const { return best_.step == no_step ? Fit{} : best_; }

 private:
  struct Probe {
    Level level;
    const Level* facing;
  };
  struct Least {
    Level bound;
    Step step;
  };

  /// Lists the vectors that have a rotation in one of those blocks, and closes the others.
  HWY_INLINE void list_open(std::uint64_t open_blocks) {
    const std::size_t lanes = hn::Lanes(levels), points = fixed_.size(), block = PrunedFit::block_of(points);
    if (open_blocks == UINT64_MAX) {
      for (std::size_t r = 0; r < points; r += lanes) open_[open_count_++] = static_cast<Step>(r);
      return;
    }
    for (std::size_t r = 0; r < points; r += lanes) hn::Store(hn::Set(levels, closed), levels, bounds_ + r);
    for (std::size_t r = 0; open_blocks != 0; open_blocks &= open_blocks - 1) {
      const std::size_t first = std::countr_zero(open_blocks) * block;
      for (r = std::max(r, first / lanes * lanes); r < std::min(first + block, points); r += lanes)
        open_[open_count_++] = static_cast<Step>(r);
    }
  }

  /// Adds samples to every open rotation's bound.
  template <std::size_t Count, bool First, bool Find>
  HWY_INLINE Least raise(const std::array<Probe, Count>& probes) {
    const std::size_t lanes = hn::Lanes(levels), points = fixed_.size();
    Level* const bounds = bounds_;
    Levels least = hn::Set(levels, closed), where = hn::Zero(levels), steps = hn::Iota(levels, 0);
    const Levels ceiling = hn::Set(levels, ceiling_);
    Step* const open = open_;
    std::size_t kept = 0;
    for (std::size_t k = 0, count = Long ? open_count_ : (points + lanes - 1) / lanes; k < count; ++k) {
      const std::size_t r = Long ? open[k] : k * lanes;
      Levels bound = First ? hn::Zero(levels) : hn::Load(levels, bounds + r);
#pragma GCC unroll 8
      for (const Probe& probe : probes)
        bound = hn::Max(bound, hn::Sub(hn::Set(levels, probe.level), hn::LoadU(levels, probe.facing + r)));
      hn::Store(bound, levels, bounds + r);
      if constexpr (Long) {
        open[kept] = static_cast<Step>(r);
        kept += hn::AllTrue(levels, hn::Gt(bound, ceiling)) ? 0 : 1;
        steps = hn::Add(hn::Iota(levels, 0), hn::Set(levels, static_cast<Level>(r)));
      }
      if constexpr (Find) {
        where = hn::Max(where, hn::IfThenElseZero(hn::Lt(bound, least), steps));
        least = hn::Min(least, bound);
        steps = hn::Add(steps, hn::Set(levels, static_cast<Level>(lanes)));
      }
    }
    open_count_ = kept;
    if constexpr (!Find) return {};
    const Levels all = hn::MinOfLanes(levels, least);
    alignas(64) std::array<Level, 32> places;
    hn::Store(where, levels, places.data());
    return {hn::GetLane(all), static_cast<Step>(places[hn::FindFirstTrue(levels, hn::Eq(least, all))])};
  }

  HWY_INLINE Least bound_by_probes(StepRun forbidden) {
    // Half of the probes serve. Where one end is the wider, gaps on that side decide, so it gets more of
    // them.
    constexpr std::size_t count = Probes::sectors, in_pass = count / 2;
    const float lead = (gauge_.peak(false) - gauge_.peak(true)) * (2.0F * count / top_level);
    const std::size_t highs = std::clamp<int>(static_cast<int>(in_pass + 0.5F + lead), 0, count);
    const auto all = gauge_.levels_of(probes_);
    std::array<std::array<Probe, in_pass>, 2> chosen;  // NOLINT(*-member-init)
#pragma GCC unroll 16
    for (std::size_t k = 0; k < count; ++k) {
      const bool is_low = k >= highs;
      const std::size_t at = k + static_cast<std::size_t>(is_low) * (Probes::sectors - highs);
      chosen[k / in_pass][k % in_pass] = {all[at],
                                          mirrored_.levels_against(is_low).data() + probes_.samples[at]};
    }
    raise<in_pass, true, false>(chosen[0]);
    const std::size_t points = fixed_.size();
    hn::StoreU(hn::Set(levels, closed), levels, bounds_ + points);  // Lanes past the last rotation.
    if (forbidden.count > 0) {
      const std::size_t before_wrap = std::min<std::size_t>(forbidden.count, points - forbidden.first);
      std::fill_n(bounds_ + forbidden.first, before_wrap, closed);
      std::fill_n(bounds_, forbidden.count - before_wrap, closed);
    }
    return raise<in_pass, false, true>(chosen[1]);
  }

  HWY_INLINE void keep_if_better(float hilo, Step step) {
    // Hi-lo is never negative, so its bits order as it does. This way there is no branch to mispredict.
    const auto key = [](Fit fit) {
      return std::uint64_t{std::bit_cast<std::uint32_t>(fit.hilo)} << 16U | fit.step;
    };
    const std::uint64_t best = std::min(key(best_), key({hilo, step}));
    best_ = {std::bit_cast<float>(static_cast<std::uint32_t>(best >> 16U)), static_cast<Step>(best)};
    ceiling_ = gauge_.ceiling(best_.hilo);
  }

  /// Neighbouring rotations fail in the same places, so the chunk that ends one is tried first on the next.
  HWY_INLINE void sweep(std::size_t worst_sample) {
    std::array<std::uint8_t, limits::max_points / chunk> storage;  // NOLINT(*-member-init)
    const std::span order(storage.data(), (fixed_.size() + chunk - 1) / chunk);
    std::iota(order.begin(), order.end(), 0);
    std::swap(order[0], order[worst_sample / chunk]);
    for (std::size_t first = 0; first < fixed_.size(); first += hn::Lanes(levels)) {
      std::uint64_t open =
          bits_of(levels, hn::Not(hn::Gt(hn::Load(levels, bounds_ + first), hn::Set(levels, ceiling_))));
      for (; open != 0; open &= open - 1) {
        const auto step = static_cast<Step>(first + std::countr_zero(open));
        if (step > best_.step && best_.hilo == gauge_.floor()) return;
        if (bounds_[step] <= ceiling_ && may_win(step, order))
          keep_if_better(gaps_.measure(step).first, step);
      }
    }
  }

  HWY_INLINE bool may_win(Step step, std::span<std::uint8_t> order) const {
    const float losing = step > best_.step ? best_.hilo : std::nextafter(best_.hilo, INFINITY);
    for (std::size_t place = 0; place < order.size(); ++place)
      if (gaps_.reaches(order[place] * chunk, step, losing)) {
        for (; place > 0; --place) std::swap(order[place], order[place - 1]);
        return false;
      }
    return true;
  }

  PairGaps gaps_;
  Profile fixed_;
  const Probes& probes_;
  Gauge gauge_;
  const MirroredEnd& mirrored_;
  Level* bounds_;
  Step* open_;
  std::size_t open_count_ = 0;
  Fit best_;
  Least least_{};
  Probe cut_{};
  float measured_ = 0;
  std::size_t worst_sample_ = 0;
  Level ceiling_;  ///< A rotation with a higher bound cannot win.
};

template <bool Missed, std::size_t MostLanes, bool Long>
HWY_NOINLINE void search_with(Profiles profiles, const PairRule& rule, std::span<const PrunedFit::Pair> pairs,
                              std::span<Fit> fits, float limit) {
  constexpr std::size_t most = PrunedFit::most_at_once;
  alignas(64) std::array<Level, most*(limits::max_points + 32)> bounds;  // NOLINT(*-member-init)
  // A scalable vector may have fewer lanes than MaxLanes says, but has at least 128 bits.
  constexpr std::size_t fewest_lanes = std::min<std::size_t>(hn::MaxLanes(levels), 8);
  std::array<std::array<Step, limits::max_points / fewest_lanes>, most>
      open_vectors;  // NOLINT(*-member-init)
  const std::size_t stride = std::size_t{profiles.points + 63} / 32 * 32;
  std::array<std::optional<Search<Gaps<Missed, MostLanes>, Long>>, most> searches;
  std::array<std::size_t, most> open{};
  std::size_t count = 0;
  for (std::size_t k = 0; k < pairs.size(); ++k) {
    const auto [fixed, probes, mirrored, open_blocks] = pairs[k];
    searches[k].emplace(profiles.profile(fixed), *probes, *mirrored, limit, &bounds[k * stride],
                        open_vectors[k].data());
    open[count] = k;
    count +=
        searches[k]->start(rule.seam_gap > 0 ? rule.forbidden(fixed, mirrored->end) : StepRun{}, open_blocks);
  }
  for (int round = 0; round < cutting_rounds && count > 0; ++round) {
    for (const std::size_t k : std::span(open).first(count)) searches[k]->measure_least();
    for (const std::size_t k : std::span(open).first(count)) searches[k]->choose_cut();
    for (const std::size_t k : std::span(open).first(std::exchange(count, 0))) {
      open[count] = k;
      count += searches[k]->cut();
    }
  }
  for (const std::size_t k : std::span(open).first(count)) searches[k]->finish();
  for (std::size_t k = 0; k < pairs.size(); ++k) fits[k] = searches[k]->best();
}

void search(Profiles profiles, const PairRule& rule, std::span<const PrunedFit::Pair> pairs,
            std::span<Fit> fits, float limit) {
  const auto for_length = [&]<bool Missed>() {
    return profiles.points < 16             ? search_with<Missed, 8, false>
           : profiles.points < long_profile ? search_with<Missed, 16, false>
                                            : search_with<Missed, 16, true>;
  };
  const auto chosen =
      rule.miss_steps > 0 ? for_length.template operator()<true>() : for_length.template operator()<false>();
  chosen(profiles, rule, pairs, fits, limit);
}

void measure_all(Profile fixed, const MirroredEnd& mirrored, float* hilos) {
  if (mirrored.miss_steps > 0)
    Gaps<true, 16>(fixed, mirrored).measure_all(hilos);
  else
    Gaps<false, 16>(fixed, mirrored).measure_all(hilos);
}

const char* target_name() {
  return hwy::TargetName(HWY_TARGET);
}

}  // namespace
}  // namespace pipefit::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace pipefit {
namespace {

HWY_EXPORT(search);
HWY_EXPORT(measure_all);
HWY_EXPORT(target_name);

}  // namespace

void PrunedFit::operator()(std::span<const Pair> pairs, std::span<Fit> fits, float limit) const {
  HWY_DYNAMIC_DISPATCH(search)(profiles_, rule_, pairs, fits, widest_gap(limit));
  for (Fit& fit : fits.first(pairs.size())) fit.hilo += rule_.scan_error_mm;
}

void PrunedFit::curve(End fixed, const MirroredEnd& mirrored, std::span<float> hilos) const {
  std::array<float, limits::max_points + overhang> worst;  // NOLINT(*-member-init)
  HWY_DYNAMIC_DISPATCH(measure_all)(profiles_.profile(fixed), mirrored, worst.data());
  const std::uint32_t points = profiles_.points;
  for (std::uint32_t step = 0; step < points; ++step) hilos[step] = worst[step] + rule_.scan_error_mm;
  const StepRun forbidden = rule_.forbidden(fixed, mirrored.end);
  for (std::uint32_t k = 0; k < forbidden.count; ++k) hilos[(forbidden.first + k) % points] = INFINITY;
}

std::string simd_level() {
  return HWY_DYNAMIC_DISPATCH(target_name)();
}

}  // namespace pipefit
#endif
