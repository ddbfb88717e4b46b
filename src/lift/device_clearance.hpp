#pragma once

#include <vector>

#include "lift/clearance.hpp"
#include "opencl/device.hpp"

namespace pipefit::lift {

/// Runs kernels/lift_clearance.cl on a stalk of `nodes` nodes, two or more.
class DeviceClearance {
 public:
  DeviceClearance(opencl::Device& device, cl::CommandQueue queue, Surroundings surroundings,
                  std::size_t nodes);

  /// `nodes` holds Node. Waits for the queue, and reads back one small result for each work-group.
  Clearance find(const cl::Buffer& nodes);

 private:
  cl::CommandQueue queue_;
  Surroundings surroundings_;
  std::size_t count_;
  std::size_t group_;
  std::size_t groups_;
  std::vector<std::size_t> order_;  ///< Of the stalks on the device.
  cl::Kernel kernel_;
  cl::Buffer stalks_, results_;
};

}  // namespace pipefit::lift
