#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <limits>
#include <stop_token>
#include <utility>

#include "core/errors.hpp"

namespace pipefit {

/// How a search is run. Only its share of the budget bears on the result.
struct Searching {
  std::stop_token stop;
  double budget_share = 1;               ///< Below 1 the result is a quick estimate.
  unsigned threads = 0;                  ///< 0 for one on each core.
  std::function<void(double)> progress;  ///< Takes the share of a long search that is done.
};

namespace planning {

/// About the time it takes to look at one possible weld: a few nanoseconds.
using Work = std::uint64_t;

/// Searches are limited by work done, never by the clock, so that the same lot gives the same plan.
class Effort {
 public:
  explicit Effort(Searching searching = {}) : searching_(std::move(searching)) {}

  const Searching& searching() const { return searching_; }

  /// Throws Cancelled.
  void spend(Work work) {
    spent_ += work;
    if (spent_ >= next_news_) tell_progress();
    throw_if_cancelled(searching_.stop);
  }

  /// The deadline that falls `work` from now.
  Work after(Work work) const { return spent_ + work; }
  bool past(Work deadline) const { return spent_ >= deadline; }

  /// From now on, progress is told as a share of this much.
  void expect(Work work) {
    if (searching_.progress) next_news_ = begun_ = spent_;
    expected_ = std::max<Work>(work, 1);
  }

 private:
  void tell_progress() {
    next_news_ = spent_ + expected_ / 100;
    searching_.progress(
        std::min(static_cast<double>(spent_ - begun_) / static_cast<double>(expected_), 0.99));
  }

  Searching searching_;
  Work spent_ = 0;
  Work begun_ = 0;
  Work expected_ = 1;
  Work next_news_ = std::numeric_limits<Work>::max();
};

}  // namespace planning
}  // namespace pipefit
