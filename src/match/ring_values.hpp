#pragma once

// Values that go on round an end past a full turn.

#include <algorithm>
#include <cstring>
#include <span>

namespace pipefit {

/// Repeats the first `points` values to the end.
template <typename Value>
void wrap(std::span<Value> values, std::size_t points) {
  for (std::size_t done = points; done < values.size(); done *= 2)
    std::memcpy(&values[done], values.data(), std::min(done, values.size() - done) * sizeof(Value));
}

/// Each value becomes the pick of the `width` that start there. The runs that are known double in length with
/// every pass. Needs `points + width` wrapped values.
template <typename Value, typename Pick>
void spread(std::span<Value> values, std::size_t points, std::size_t width, Pick pick) {
  for (std::size_t known = 1; known < width;) {
    const std::size_t ahead = std::min(known, width - known);
    known += ahead;
    for (std::size_t k = 0; k < points + width - known; ++k) values[k] = pick(values[k], values[k + ahead]);
  }
  wrap(values, points);
}

}  // namespace pipefit
