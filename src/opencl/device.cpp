#include "opencl/device.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <bit>

#include "embedded/embedded.hpp"
#include "opencl/device_list.hpp"
#include "opencl/error.hpp"

namespace pipefit::opencl {

Device::Device(const cl::Device& device, const cl_context_properties* properties)
    : device_(device),
      context_(device, properties),
      name_(name_of(device)),
      is_gpu_(opencl::is_gpu(device)),
      limits_{.work_group = std::min(device.getInfo<CL_DEVICE_MAX_WORK_GROUP_SIZE>(),
                                     device.getInfo<CL_DEVICE_MAX_WORK_ITEM_SIZES>().front()),
              .local_bytes = device.getInfo<CL_DEVICE_LOCAL_MEM_SIZE>(),
              .allocation_bytes = device.getInfo<CL_DEVICE_MAX_MEM_ALLOC_SIZE>(),
              .global_bytes = device.getInfo<CL_DEVICE_GLOBAL_MEM_SIZE>()},
      // Some drivers say 0 MHz, and NVIDIA's takes half a millisecond to say.
      unit_clocks_per_ms_(1e3 * device.getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>() *
                          std::max(device.getInfo<CL_DEVICE_MAX_CLOCK_FREQUENCY>(), 500U)) {}

void Device::lower_limits(std::size_t work_group, std::size_t local_bytes) {
  limits_.work_group = std::min(limits_.work_group, work_group);
  limits_.local_bytes = std::min(limits_.local_bytes, local_bytes);
}

std::size_t Device::fitting_group(std::size_t most,
                                  const std::function<cl::Program(std::size_t)>& build) const {
  for (std::size_t group = std::bit_floor(std::min(most, limits_.work_group));; group /= 2) {
    std::vector<cl::Kernel> kernels;
    build(group).createKernels(&kernels);
    if (group == 1 || std::ranges::all_of(
                          kernels, [&](const cl::Kernel& kernel) { return largest_group(kernel) >= group; }))
      return group;
  }
}

cl::CommandQueue Device::make_queue() const {
  return {context_, device_, CL_QUEUE_PROFILING_ENABLE};
}

cl::Program Device::program(const std::vector<std::string_view>& files, const std::string& options) {
  const std::string names = fmt::format("{}", fmt::join(files, " + "));
  std::unique_lock lookup(builds_mutex_);
  Build& build = builds_[names + options];
  lookup.unlock();  // A slow build on one thread must not hold up another's finished program.

  const std::scoped_lock building(build.mutex);
  if (build.program() != nullptr) return build.program;
  std::string source;
  for (const std::string_view file : files)
    source += fmt::format("#line 1 \"{}\"\n{}", file, embedded_file(file));
  const cl::Program program(context_, source);
  try {
    // Without -w, PoCL prints a count of its warnings to standard error.
    program.build({device_}, ("-cl-std=CL1.2 -w " + options).c_str());
  } catch (const cl::Error& error) {
    throw Error(fmt::format("{} did not build on {} (error {})", names, name_, error.err()),
                "try another --device, or --engine cpu. The compiler said:\n" +
                    program.getBuildInfo<CL_PROGRAM_BUILD_LOG>(device_));
  }
  return build.program = program;
}

}  // namespace pipefit::opencl
