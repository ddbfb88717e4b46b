#pragma once

#include <memory>
#include <numeric>
#include <optional>
#include <span>

#include "match/histogram.hpp"
#include "match/kept_matrix.hpp"
#include "scene/sharing.hpp"
#include "scene/strip_pace.hpp"

namespace pipefit {

/// How many partners pass with each end, and how all pairs are spread, counted on the device a strip at a
/// time.
class PassingCounts {
 public:
  explicit PassingCounts(Sharing& sharing);

  /// Call it again while is_behind(). Says whether there are new counts.
  bool count(const std::shared_ptr<const KeptMatrix>& matrix, std::uint32_t ends,
             const Histogram::Scale& scale);
  bool is_behind() const { return next_ < ends_; }
  /// By end; empty until a whole matrix has been counted. They stay while another limit is counted.
  std::span<const std::uint32_t> counts() const { return counts_; }
  std::uint64_t pairs() const {
    return std::accumulate(counts_.begin(), counts_.end(), std::uint64_t{0}) / 2;
  }
  /// The limit of those counts.
  float limit_mm() const { return counted_limit_mm_; }
  bool is_of(const std::shared_ptr<const KeptMatrix>& matrix) const {
    return matrix && matrix == matrix_.lock();
  }
  /// Its bins; none until they have been counted on the present scale.
  const std::optional<Histogram>& histogram() const { return histogram_; }

 private:
  Sharing& sharing_;
  cl::Kernel kernel_;
  cl::Buffer buffer_;
  std::weak_ptr<const KeptMatrix> matrix_;
  std::vector<std::uint32_t> counts_;
  DeviceHistogram device_histogram_;
  cl::Buffer lot_order_;
  std::optional<Histogram> histogram_;
  StripPace pace_;
  Histogram::Scale scale_;
  float counted_limit_mm_ = 0;
  std::uint32_t ends_ = 0;  ///< 0 while there is no whole matrix.
  std::uint32_t next_ = 0;
};

}  // namespace pipefit
