#include "match/pruned_fit.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <limits>
#include <memory>
#include <numeric>

#include "core/limits.hpp"

// Highway compiles this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "match/pruned_fit.cpp"
#include <hwy/foreach_target.h>  // Must come before highway.h.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace pipefit::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::CappedTag<float, 16> floats;
constexpr hn::RebindToSigned<decltype(floats)> integers;
using Floats = hn::Vec<decltype(floats)>;
using Integers = hn::Vec<decltype(integers)>;

constexpr float infinity = std::numeric_limits<float>::infinity();
constexpr std::int32_t index_mask = limits::max_points - 1;
constexpr std::size_t chunk = 64;  ///< Samples measured between two chances to give up.
constexpr int cutting_rounds = 3;

/// Gaps with their low bits replaced by an index, so that one integer minimum or maximum also says
/// where it was. The value is rounded down by this, and is used only as a bound or a hint.
HWY_INLINE Integers tagged(Floats gaps, Integers index) {
  return hn::OrAnd(index, hn::BitCast(integers, gaps), hn::Set(integers, ~index_mask));
}

template <bool Missed>
class Search {
 public:
  Search(const FixedEnd& fixed, const MirroredEnd& mirrored, std::size_t points, float* bounds)
      : fixed_(fixed.radii.data()),
        least_(mirrored.least.data()),
        greatest_(mirrored.greatest.data()),
        points_(points),
        bounds_(bounds) {}

  /// Writes every rotation's hi-lo in place of its bound.
  HWY_INLINE void measure_all() {
    const std::size_t lanes = hn::Lanes(floats);
    for (std::size_t r = 0; r < points_; r += 4 * lanes) {
      Floats a = hn::Zero(floats), b = a, c = a, d = a;
      for (std::size_t j = 0; j < points_; ++j) {
        const Floats radius = hn::Set(floats, fixed_[j]);
        a = hn::Max(a, gaps(radius, j + r));
        b = hn::Max(b, gaps(radius, j + r + lanes));
        c = hn::Max(c, gaps(radius, j + r + 2 * lanes));
        d = hn::Max(d, gaps(radius, j + r + 3 * lanes));
      }
      hn::Store(a, floats, bounds_ + r);
      hn::Store(b, floats, bounds_ + r + lanes);
      hn::Store(c, floats, bounds_ + r + 2 * lanes);
      hn::Store(d, floats, bounds_ + r + 3 * lanes);
    }
  }

  HWY_INLINE void forbid(StepRun steps) {
    const std::size_t before_wrap = std::min<std::size_t>(steps.count, points_ - steps.first);
    std::fill_n(bounds_ + steps.first, before_wrap, infinity);
    std::fill_n(bounds_, steps.count - before_wrap, infinity);
  }

  HWY_INLINE Fit run(const Probes& probes, StepRun forbidden) {
    std::int32_t least = bound_from(probes, forbidden);
    for (int round = 0; round < cutting_rounds; ++round) {
      const auto step = static_cast<Step>(least & index_mask);
      worst_sample_ = measure(step);
      bounds_[step] = infinity;
      least = raise<1, false, true>(&worst_sample_);
      if (std::bit_cast<float>(least & ~index_mask) > best_.hilo) return best_;
    }
    sweep();
    return best_;
  }

 private:
  HWY_INLINE Floats gaps(Floats radii, std::size_t facing) const {
    if constexpr (Missed)
      return hn::Max(hn::Sub(radii, hn::LoadU(floats, least_ + facing)),
                     hn::Sub(hn::LoadU(floats, greatest_ + facing), radii));
    else
      return hn::AbsDiff(radii, hn::LoadU(floats, least_ + facing));
  }

  HWY_INLINE Floats gaps_at(std::size_t sample, std::size_t step) const {
    return gaps(hn::LoadU(floats, fixed_ + sample), sample + step);
  }

  /// Adds `Count` samples to every rotation's bound. If `Find`, returns the least bound, tagged.
  template <std::size_t Count, bool First, bool Find>
  HWY_INLINE std::int32_t raise(const std::uint16_t* samples) {
    std::array<float, Count> radii{};
    std::array<std::size_t, Count> facing{};
    for (std::size_t k = 0; k < Count; ++k) {
      radii[k] = fixed_[samples[k]];
      facing[k] = samples[k];
    }
    Integers least = hn::Set(integers, std::numeric_limits<std::int32_t>::max());
    Integers index = hn::Iota(integers, 0);
    float* const bounds = bounds_;
    for (std::size_t r = 0, points = points_; r < points; r += hn::Lanes(floats)) {
      Floats bound = First ? hn::Zero(floats) : hn::Load(floats, bounds + r);
#pragma GCC unroll 8
      for (std::size_t k = 0; k < Count; ++k)
        bound = hn::Max(bound, gaps(hn::Set(floats, radii[k]), facing[k] + r));
      hn::Store(bound, floats, bounds + r);
      if constexpr (Find) {
        least = hn::Min(least, tagged(bound, index));
        index = hn::Add(index, hn::Set(integers, static_cast<std::int32_t>(hn::Lanes(floats))));
      }
    }
    return Find ? hn::GetLane(hn::MinOfLanes(integers, least)) : 0;
  }

  HWY_INLINE std::int32_t bound_from(const Probes& probes, StepRun forbidden) {
    raise<8, true, false>(probes.data());
    hn::StoreU(hn::Set(floats, infinity), floats, bounds_ + points_);  // Lanes past the last rotation.
    if (forbidden.count > 0) forbid(forbidden);
    return raise<8, false, true>(probes.data() + 8);
  }

  /// Measures one rotation in full, and returns a sample at which it is worst, or nearly so.
  HWY_INLINE std::uint16_t measure(Step step) {
    Floats widest = hn::Zero(floats);
    Integers where = hn::Zero(integers);
    Integers index = hn::Iota(integers, 0);
    for (std::size_t j = 0; j < points_; j += hn::Lanes(floats)) {
      const Floats gaps = gaps_at(j, step);
      widest = hn::Max(widest, gaps);
      where = hn::Max(where, tagged(gaps, index));
      index = hn::Add(index, hn::Set(integers, static_cast<std::int32_t>(hn::Lanes(floats))));
    }
    keep_if_better(widest, step);
    const auto sample = static_cast<std::size_t>(hn::GetLane(hn::MaxOfLanes(integers, where)) & index_mask);
    return static_cast<std::uint16_t>(sample < points_ ? sample : sample % points_);
  }

  HWY_INLINE bool beats_best(float hilo, std::size_t step) const {
    return hilo < best_.hilo || (hilo == best_.hilo && step < best_.step);
  }

  HWY_INLINE void keep_if_better(Floats widest, Step step) {
    const float hilo = hn::GetLane(hn::MaxOfLanes(floats, widest));
    if (beats_best(hilo, step)) best_ = {hilo, step};
  }

  HWY_INLINE void sweep() {
    std::array<std::uint8_t, limits::max_points / chunk> storage;  // NOLINT(*-member-init)
    const std::span order(storage.data(), (points_ + chunk - 1) / chunk);
    std::iota(order.begin(), order.end(), 0);
    std::rotate(order.begin(), order.begin() + static_cast<std::ptrdiff_t>(worst_sample_ / chunk),
                order.end());
    for (std::size_t first = 0; first < points_; first += hn::Lanes(floats)) {
      std::array<std::uint8_t, 8> mask{};
      hn::StoreMaskBits(floats, hn::Le(hn::Load(floats, bounds_ + first), hn::Set(floats, best_.hilo)),
                        mask.data());
      for (unsigned open = mask[0] | unsigned{mask[1]} << 8U; open != 0; open &= open - 1) {
        const std::size_t step = first + static_cast<std::size_t>(std::countr_zero(open));
        if (beats_best(bounds_[step], step)) try_rotation(static_cast<Step>(step), order);
      }
    }
  }

  /// Neighbouring rotations fail in the same places, so the chunk that ends one is tried first on the next.
  HWY_INLINE void try_rotation(Step step, std::span<std::uint8_t> order) {
    Floats widest = hn::Zero(floats);
    for (std::size_t place = 0; place < order.size(); ++place) {
      const std::uint8_t tried = order[place];
#pragma GCC unroll 8
      for (std::size_t j = 0; j < chunk; j += 2 * hn::Lanes(floats))
        widest = hn::Max(widest, hn::Max(gaps_at(tried * chunk + j, step),
                                         gaps_at(tried * chunk + j + hn::Lanes(floats), step)));
      if (!hn::AllFalse(floats, hn::Gt(widest, hn::Set(floats, best_.hilo)))) {
        std::copy_backward(order.data(), order.data() + place, order.data() + place + 1);
        order[0] = tried;
        return;
      }
    }
    keep_if_better(widest, step);
  }

  const float* fixed_;
  const float* least_;
  const float* greatest_;
  std::size_t points_;
  float* bounds_;
  Fit best_;
  std::uint16_t worst_sample_ = 0;
};

Fit search(const FixedEnd& fixed, const Probes& probes, const MirroredEnd& mirrored, StepRun forbidden,
           std::size_t points, float* bounds) {
  return mirrored.miss_steps > 0 ? Search<true>(fixed, mirrored, points, bounds).run(probes, forbidden)
                                 : Search<false>(fixed, mirrored, points, bounds).run(probes, forbidden);
}

void measure_all(const FixedEnd& fixed, const MirroredEnd& mirrored, StepRun forbidden, std::size_t points,
                 float* hilos) {
  if (mirrored.miss_steps > 0)
    Search<true>(fixed, mirrored, points, hilos).measure_all();
  else
    Search<false>(fixed, mirrored, points, hilos).measure_all();
  Search<false>(fixed, mirrored, points, hilos).forbid(forbidden);
}

/// Each of the first `points` values becomes the least, or greatest, of the `width` that start there. The
/// runs that are known double in length with every pass.
void spread(float* least, float* greatest, std::size_t points, std::size_t width) {
  for (std::size_t known = 1; known < width;) {
    const std::size_t ahead = std::min(known, width - known);
    known += ahead;
    for (std::size_t k = 0; k < points + width - known; k += hn::Lanes(floats)) {
      hn::StoreU(hn::Min(hn::LoadU(floats, least + k), hn::LoadU(floats, least + k + ahead)), floats,
                 least + k);
      hn::StoreU(hn::Max(hn::LoadU(floats, greatest + k), hn::LoadU(floats, greatest + k + ahead)), floats,
                 greatest + k);
    }
  }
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
HWY_EXPORT(spread);
HWY_EXPORT(target_name);

constexpr std::size_t overhang = 64;  ///< A chunk, which is also a whole number of the widest vectors.
constexpr std::size_t alignment = 64;

/// Repeats the first `points` radii to the end.
void wrap(std::vector<float>& radii, std::size_t points) {
  for (std::size_t done = points; done < radii.size(); done *= 2)
    std::memcpy(&radii[done], radii.data(), std::min(done, radii.size() - done) * sizeof(float));
}

}  // namespace

FixedEnd::FixedEnd(std::uint32_t points) : radii(points + overhang) {}

void FixedEnd::assign(Profiles profiles, End its_end) {
  end = its_end;
  std::ranges::copy(profiles.profile(end), radii.begin());
  wrap(radii, profiles.points);
}

MirroredEnd::MirroredEnd(std::uint32_t points, std::uint32_t its_miss_steps)
    : miss_steps(its_miss_steps), least(std::size_t{2} * points + overhang) {}

void MirroredEnd::assign(Profiles profiles, End its_end) {
  end = its_end;
  const std::span turn = std::span(least).first(profiles.points);
  mirror(profiles.profile(end), turn);
  if (miss_steps > 0) {
    std::rotate(turn.begin(), turn.end() - miss_steps, turn.end());
    wrap(least, turn.size());
    greatest = least;
    HWY_DYNAMIC_DISPATCH(spread)(least.data(), greatest.data(), turn.size(), 2 * miss_steps + 1);
    wrap(greatest, turn.size());
  }
  wrap(least, turn.size());
}

PrunedFit::PrunedFit(std::uint32_t points, const PairRule& rule)
    : points_(points), rule_(rule), bounds_(points + 2 * overhang) {}

float* PrunedFit::aligned_bounds() {
  void* bounds = bounds_.data();
  std::size_t room = bounds_.size() * sizeof(float);
  return static_cast<float*>(std::align(alignment, sizeof(float), bounds, room));
}

Fit PrunedFit::operator()(const FixedEnd& fixed, const Probes& probes, const MirroredEnd& mirrored) {
  const Fit fit = HWY_DYNAMIC_DISPATCH(search)(
      fixed, probes, mirrored, rule_.forbidden(fixed.end, mirrored.end), points_, aligned_bounds());
  return {fit.hilo + rule_.scan_error_mm, fit.step};
}

void PrunedFit::curve(const FixedEnd& fixed, const MirroredEnd& mirrored, std::span<float> hilos) {
  float* const worst = aligned_bounds();
  HWY_DYNAMIC_DISPATCH(measure_all)(fixed, mirrored, rule_.forbidden(fixed.end, mirrored.end), points_,
                                    worst);
  std::transform(worst, worst + points_, hilos.begin(),
                 [&](float hilo) { return hilo + rule_.scan_error_mm; });
}

std::string simd_level() {
  return HWY_DYNAMIC_DISPATCH(target_name)();
}

}  // namespace pipefit
#endif
