#pragma once

#include "match/totals.hpp"
#include "opencl/device.hpp"

namespace pipefit {

/// Totals taken on the device, so that no band has to be read back.
class DeviceTotals {
 public:
  DeviceTotals(opencl::Device& device, cl::CommandQueue queue);

  void add(const cl::Buffer& band_hilo, std::uint64_t count);
  Totals read() const;

 private:
  const opencl::Device& device_;
  cl::CommandQueue queue_;
  std::uint32_t tallies_;
  cl::Kernel add_;
  cl::Buffer ranges_;
  cl::Buffer sums_;
};

}  // namespace pipefit
