#pragma once

#include <memory>
#include <span>

#include "match/kept_matrix.hpp"
#include "scene/sharing.hpp"
#include "scene/strip_pace.hpp"

namespace pipefit {

/// How many partners pass with each end, counted on the device a strip at a time.
class PassingCounts {
 public:
  explicit PassingCounts(Sharing& sharing);

  /// Call it again while is_behind(). Says whether there are new counts.
  bool count(const std::shared_ptr<const KeptMatrix>& matrix, std::uint32_t ends, float limit_mm);
  bool is_behind() const { return next_ < ends_; }
  /// By end; empty until a whole matrix has been counted. They stay while another limit is counted.
  std::span<const std::uint32_t> counts() const { return counts_; }

 private:
  Sharing& sharing_;
  cl::Kernel kernel_;
  cl::Buffer buffer_;
  std::weak_ptr<const KeptMatrix> matrix_;
  std::vector<std::uint32_t> counts_;
  StripPace pace_;
  float limit_mm_ = 0;
  std::uint32_t ends_ = 0;  ///< 0 while there is no whole matrix.
  std::uint32_t next_ = 0;
};

}  // namespace pipefit
