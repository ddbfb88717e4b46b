#include "match/slice_pace.hpp"

#include <algorithm>

#include "opencl/device_list.hpp"

namespace pipefit {
namespace {

double unit_clocks_per_ms(const opencl::Device& device) {
  const cl::Device& handle = device.handle();
  return 1e3 * handle.getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>() *
         std::max(handle.getInfo<CL_DEVICE_MAX_CLOCK_FREQUENCY>(), 500U);  // Some drivers say 0 MHz.
}

}  // namespace

SlicePace::SlicePace(const opencl::Device& device, double gaps_per_pair, double slice_ms)
    : slice_ms_(slice_ms) {
  const double gaps_per_clock = device.is_gpu() ? 32 : 6;
  const double unpruned_pairs_per_ms = gaps_per_clock * unit_clocks_per_ms(device) / gaps_per_pair;
  pairs_ = std::max(unpruned_pairs_per_ms * (device.is_gpu() ? 2 : 0.5), 1.0);
  // Pruning may stop working part-way through a lot; even then a launch must end soon enough to cancel.
  most_pairs_ = std::max(unpruned_pairs_per_ms * 150, 1.0);
}

void SlicePace::record(double pairs, double ms) {
  // A launch cut short by the end of its band says little, unless it was slow all the same.
  if (pairs < pairs_ / 4 && ms < slice_ms_) return;
  pairs_ = std::clamp(pairs * slice_ms_ / std::max(ms, 1e-3), 1.0, most_pairs_);
}

double brute_force_gaps_per_ms(const opencl::Device& device) {
  if (!opencl::has_extension(device.handle(), "cl_nv_device_attribute_query")) return 0;
  constexpr cl_device_info compute_capability_major = 0x4000;
  cl_uint major = 0;
  device.handle().getInfo(compute_capability_major, &major);
  // Each gap needs one maximum, and a multiprocessor of these generations does 64 in a clock.
  return major >= 7 && major <= 9 ? 64 * unit_clocks_per_ms(device) : 0;
}

}  // namespace pipefit
