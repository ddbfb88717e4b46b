#pragma once

#include "match/partner_lists.hpp"
#include "opencl/device.hpp"

namespace pipefit {

/// Partner lists gathered on the device, so that no band has to be read back.
class DevicePartners {
 public:
  DevicePartners(opencl::Device& device, cl::CommandQueue queue, std::uint32_t ends);

  void add(Rows rows, const cl::Buffer& band_hilo);
  PartnerLists read() const;

 private:
  const opencl::Device& device_;
  cl::CommandQueue queue_;
  std::uint32_t ends_;
  std::uint32_t shares_;  ///< Of a row.
  cl::Program program_;
  cl::Kernel gather_columns_, scan_rows_, merge_shares_;
  cl::Buffer share_keys_;
  cl::Buffer keys_;
};

}  // namespace pipefit
