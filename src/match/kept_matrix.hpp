#pragma once

#include <atomic>

#include "match/engine.hpp"
#include "opencl/launch.hpp"

namespace pipefit {

/// Every pair's hi-lo on the device, for the heatmap: 4 bytes a pair. One thread adds bands while
/// another reads the rows that are finished, both through the device's picture queue.
class KeptMatrix {
 public:
  static bool fits(const opencl::Device& device, std::uint32_t ends) {
    const opencl::Limits& limits = device.limits();
    return pair_count(ends) * sizeof(float) <= std::min(limits.allocation_bytes, limits.global_bytes / 2);
  }

  KeptMatrix(const opencl::Device& device, std::uint32_t ends)
      : queue_(device.picture_queue()), hilo_(opencl::make_buffer<float>(device, pair_count(ends))) {}

  /// Bands must come in order. A first band starts the matrix again.
  void add(FinishedBand& band) {
    band.copy_into(queue_, hilo_);
    finished_rows_ = band.rows().last;
  }

  void clear() { finished_rows_ = 0; }

  const cl::Buffer& hilo() const { return hilo_; }
  std::uint32_t finished_rows() const { return finished_rows_; }

 private:
  cl::CommandQueue queue_;
  cl::Buffer hilo_;
  std::atomic<std::uint32_t> finished_rows_ = 0;
};

}  // namespace pipefit
