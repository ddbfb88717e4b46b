#pragma once

#include <algorithm>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "core/hilo.hpp"

namespace pipefit {

struct Partner {
  float hilo = 0;  ///< mm
  End end;

  /// Nearest first; ties go to the lower end, so that every engine gives the same list.
  friend auto operator<=>(const Partner&, const Partner&) = default;
};

/// What the planner may ask about pairs of ends, judged by one PairRule. It never sees a matrix. Not
/// thread-safe.
class PairSource {
 public:
  /// This many partners of each end are at hand. A longer list costs a search of the lot.
  static constexpr std::size_t partners_at_hand = 32;

  virtual ~PairSource() = default;

  /// The same pairs, for another thread. What this source rests on must outlive it.
  virtual std::unique_ptr<PairSource> twin() const = 0;

  /// The `count` nearest ends of other pipes, or all of them if there are fewer.
  /// The span lasts until the next call.
  virtual std::span<const Partner> nearest(End end, std::size_t count) = 0;
  virtual Fit fit(End a, End b) = 0;
  /// The same for many pairs.
  virtual std::vector<Fit> fit_each(std::span<const std::pair<End, End>> pairs) {
    std::vector<Fit> fits(pairs.size());
    std::ranges::transform(pairs, fits.begin(), [&](auto pair) { return fit(pair.first, pair.second); });
    return fits;
  }
  /// The hi-lo of `end` with each of `others`, where that is at most `limit`; any value above it elsewhere.
  virtual std::vector<float> fit_within(End end, std::span<const End> others, float /*limit*/) {
    std::vector<float> hilos(others.size());
    std::ranges::transform(others, hilos.begin(), [&](End other) { return fit(end, other).hilo; });
    return hilos;
  }
  /// The judged hi-lo at one step, whether or not that is allowed.
  virtual float judged_at(End a, End b, Step step) = 0;

  /// The judged hi-lo at every step, and infinity at those that are forbidden.
  virtual void curve(End a, End b, std::span<float> hilos) = 0;
};

}  // namespace pipefit
