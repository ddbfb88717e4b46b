#pragma once

#include <algorithm>
#include <vector>

namespace pipefit {

/// One or more timings.
class Spread {
 public:
  explicit Spread(std::vector<double> values) : sorted_(std::move(values)) { std::ranges::sort(sorted_); }

  /// The least value that this share of them does not exceed.
  double quantile(double share) const {
    return sorted_[std::min(static_cast<std::size_t>(share * static_cast<double>(sorted_.size())),
                            sorted_.size() - 1)];
  }
  double median() const { return quantile(0.5); }
  /// From the least to the greatest, as a share of the median.
  double width() const { return (sorted_.back() - sorted_.front()) / median(); }

 private:
  std::vector<double> sorted_;
};

}  // namespace pipefit
