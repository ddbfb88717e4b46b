#pragma once

#include <cstdint>
#include <stop_token>
#include <utility>

#include "core/errors.hpp"

namespace pipefit::planning {

/// About the time it takes to look at one possible weld: a few nanoseconds.
using Work = std::uint64_t;

/// Searches are limited by work done, never by the clock, so that the same lot gives the same plan.
class Effort {
 public:
  explicit Effort(std::stop_token stop = {}) : stop_(std::move(stop)) {}

  /// Throws Cancelled.
  void spend(Work work) {
    spent_ += work;
    throw_if_cancelled(stop_);
  }
  /// The deadline that falls `work` from now.
  Work after(Work work) const { return spent_ + work; }
  bool past(Work deadline) const { return spent_ >= deadline; }

 private:
  std::stop_token stop_;
  Work spent_ = 0;
};

}  // namespace pipefit::planning
