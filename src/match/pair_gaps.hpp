// Highway includes this file once for each instruction set, which its guard allows.
#if defined(PIPEFIT_PAIR_GAPS) == defined(HWY_TARGET_TOGGLE)
#ifdef PIPEFIT_PAIR_GAPS
#undef PIPEFIT_PAIR_GAPS
#else
#define PIPEFIT_PAIR_GAPS
#endif

#include <hwy/highway.h>

#include <algorithm>
#include <utility>

#include "core/limits.hpp"
#include "match/mirrored_end.hpp"

HWY_BEFORE_NAMESPACE();
namespace pipefit::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

inline constexpr std::size_t chunk = 64;  ///< Samples measured between two chances to give up.

/// Needs at most 64 lanes.
template <typename Tag>
HWY_INLINE std::uint64_t bits_of(Tag tag, hn::Mask<Tag> mask) {
  std::array<std::uint8_t, 8> bytes{};
  hn::StoreMaskBits(tag, mask, bytes.data());
  std::uint64_t bits = 0;
#pragma GCC unroll 8
  for (std::size_t k = 0; k < bytes.size(); ++k) bits |= std::uint64_t{bytes[k]} << 8 * k;
  return bits;
}

/// The gaps between two ends, in floats. A profile must fill a vector of at most `MostLanes`.
template <bool Missed, std::size_t MostLanes>
class Gaps {
 public:
  static constexpr hn::CappedTag<float, MostLanes> floats{};
  static constexpr hn::RebindToSigned<decltype(floats)> integers{};
  using Floats = hn::Vec<decltype(floats)>;

  Gaps(Profile fixed, const MirroredEnd& mirrored)
      : fixed_(fixed), least_(mirrored.least.data()), greatest_(mirrored.greatest.data()) {}

  /// Writes every rotation's hi-lo, and up to `overhang` more.
  HWY_INLINE void measure_all(float* hilos) const {
    const std::size_t lanes = hn::Lanes(floats);
    for (std::size_t r = 0; r < fixed_.size(); r += 4 * lanes) {
      Floats a = hn::Zero(floats), b = a, c = a, d = a;
      for (std::size_t j = 0; j < fixed_.size(); ++j) {
        const Floats radius = hn::Set(floats, fixed_[j]);
        a = hn::Max(a, to(radius, j + r));
        b = hn::Max(b, to(radius, j + r + lanes));
        c = hn::Max(c, to(radius, j + r + 2 * lanes));
        d = hn::Max(d, to(radius, j + r + 3 * lanes));
      }
      hn::StoreU(a, floats, hilos + r);
      hn::StoreU(b, floats, hilos + r + lanes);
      hn::StoreU(c, floats, hilos + r + 2 * lanes);
      hn::StoreU(d, floats, hilos + r + 3 * lanes);
    }
  }

  /// One rotation's hi-lo, and a sample at which it is worst, or nearly so: a gap's low bits are replaced by
  /// its sample, so that one integer maximum says where it was. With a `Stride`, it takes in only every such
  /// vector.
  template <std::size_t Stride = 1>
  HWY_INLINE std::pair<float, std::size_t> measure(std::size_t step) const {
    const std::size_t stride = Stride * hn::Lanes(floats), last = fixed_.size() - hn::Lanes(floats);
    const auto value_bits = hn::Set(integers, ~index_mask);
    Floats widest = at(last, step);
    auto where = hn::OrAnd(hn::Iota(integers, static_cast<std::int32_t>(last)), hn::BitCast(integers, widest),
                           value_bits);
    auto index = hn::Iota(integers, 0);
#pragma GCC unroll 4
    for (std::size_t j = 0; j < last; j += stride) {
      const Floats gaps = at(j, step);
      widest = hn::Max(widest, gaps);
      where = hn::Max(where, hn::OrAnd(index, hn::BitCast(integers, gaps), value_bits));
      index = hn::Add(index, hn::Set(integers, static_cast<std::int32_t>(stride)));
    }
    return {hn::GetLane(hn::MaxOfLanes(floats, widest)),
            hn::GetLane(hn::MaxOfLanes(integers, where)) & index_mask};
  }

  /// Whether a chunk of samples has a gap of `hilo` or more.
  HWY_INLINE bool reaches(std::size_t first, std::size_t step, float hilo) const {
    const std::size_t lanes = hn::Lanes(floats), last = std::min(first + chunk, fixed_.size()) - lanes;
    Floats widest = at(last, step);
    for (std::size_t j = first; j < last; j += lanes) widest = hn::Max(widest, at(j, step));
    return !hn::AllTrue(floats, hn::Lt(widest, hn::Set(floats, hilo)));
  }

  /// Whether the widest gap at a sample is where the fixed end lies inside the other.
  HWY_INLINE bool is_low(std::size_t sample, std::size_t step) const {
    return (Missed ? greatest_ : least_)[sample + step] - fixed_[sample] >
           fixed_[sample] - least_[sample + step];
  }

 private:
  static constexpr std::int32_t index_mask = limits::max_points - 1;

  HWY_INLINE Floats to(Floats radii, std::size_t facing) const {
    if constexpr (Missed)
      return hn::Max(hn::Sub(radii, hn::LoadU(floats, least_ + facing)),
                     hn::Sub(hn::LoadU(floats, greatest_ + facing), radii));
    else
      return hn::AbsDiff(radii, hn::LoadU(floats, least_ + facing));
  }

  HWY_INLINE Floats at(std::size_t sample, std::size_t step) const {
    return to(hn::LoadU(floats, fixed_.data() + sample), sample + step);
  }

  Profile fixed_;
  const float* least_;
  const float* greatest_;
};

}  // namespace pipefit::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
