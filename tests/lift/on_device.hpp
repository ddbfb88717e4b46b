#pragma once

#include <gtest/gtest.h>

#include "opencl/device.hpp"
#include "opencl/device_list.hpp"

namespace pipefit::lift {

inline constexpr float frame_s = 1.0F / 60;

/// Suites named Kernel... are small enough for Oclgrind.
struct OnDevice : ::testing::Test {
  opencl::Device device{opencl::choose_device()};
  cl::CommandQueue queue = device.make_queue();
};

}  // namespace pipefit::lift
