#pragma once

#include <algorithm>
#include <cmath>
#include <span>

#include "match/race.hpp"

namespace pipefit {

/// The clock by which the laps of a race are replayed together. It runs steadily until the fastest has
/// finished, and then gathers speed, so that laps of 5 ms and of 5 minutes can be watched side by side.
class Replay {
 public:
  static constexpr double length_s = 8;

  explicit Replay(std::span<const Lap> laps)
      : first_ms_(std::max(std::ranges::min(laps, {}, &Lap::compute_ms).compute_ms, 1e-3)),
        growth_(std::log(std::max(std::ranges::max(laps, {}, &Lap::compute_ms).compute_ms / first_ms_, 1.0)) /
                (length_s - steady_s)) {}

  double clock_ms(double seconds) const {
    return first_ms_ * (seconds < steady_s ? seconds / steady_s : std::exp(growth_ * (seconds - steady_s)));
  }
  /// Seconds of the race to a second of the replay.
  double speed(double seconds) const {
    return (seconds < steady_s ? first_ms_ / steady_s : growth_ * clock_ms(seconds)) / 1000;
  }

 private:
  static constexpr double steady_s = 2.5;

  double first_ms_;
  double growth_;
};

}  // namespace pipefit
