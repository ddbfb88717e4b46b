#pragma once

// Typed shorthands for buffers and kernel launches.

#include <algorithm>
#include <concepts>
#include <span>
#include <vector>

#include "opencl/device.hpp"

namespace pipefit::opencl {

template <std::integral A, std::integral B>
constexpr std::common_type_t<A, B> divide_up(A value, B divisor) {
  return (value + divisor - 1) / divisor;
}

constexpr std::size_t round_up(std::size_t value, std::size_t multiple) {
  return divide_up(value, multiple) * multiple;
}

/// OpenCL forbids empty buffers, so there is room for at least one element.
template <typename T>
cl::Buffer make_buffer(const Device& device, std::size_t count) {
  return {device.context(), CL_MEM_READ_WRITE, std::max<std::size_t>(count, 1) * sizeof(T)};
}

/// Blocks until `values` may be reused. `first` counts elements.
template <typename T>
void write(const cl::CommandQueue& queue, const cl::Buffer& buffer, std::span<const T> values,
           std::size_t first = 0) {
  if (!values.empty())
    queue.enqueueWriteBuffer(buffer, CL_TRUE, first * sizeof(T), values.size_bytes(), values.data());
}

template <typename T>
cl::Buffer upload(const Device& device, const cl::CommandQueue& queue, const std::vector<T>& values) {
  cl::Buffer buffer = make_buffer<T>(device, values.size());
  write<T>(queue, buffer, values);
  return buffer;
}

template <typename T>
std::vector<T> read(const cl::CommandQueue& queue, const cl::Buffer& buffer, std::size_t count,
                    std::size_t first = 0) {
  std::vector<T> values(count);
  if (count > 0)
    queue.enqueueReadBuffer(buffer, CL_TRUE, first * sizeof(T), count * sizeof(T), values.data());
  return values;
}

template <typename... Arguments>
cl::Event launch(const cl::CommandQueue& queue, cl::Kernel& kernel, const cl::NDRange& global,
                 const cl::NDRange& local, const Arguments&... arguments) {
  cl_uint index = 0;
  (kernel.setArg(index++, arguments), ...);
  cl::Event event;
  queue.enqueueNDRangeKernel(kernel, cl::NullRange, global, local, nullptr, &event);
  return event;
}

/// At least `items` work-items, in groups of one fixed size: PoCL compiles a kernel anew for each group
/// size that it meets. The kernel must ignore the surplus.
template <typename... Arguments>
cl::Event launch_items(const Device& device, const cl::CommandQueue& queue, cl::Kernel& kernel,
                       std::size_t items, const Arguments&... arguments) {
  const std::size_t group = std::min<std::size_t>(device.largest_group(kernel), 64);
  return launch(queue, kernel, round_up(std::max<std::size_t>(items, 1), group), group, arguments...);
}

/// The time that a finished command spent on the device.
inline double elapsed_ms(const cl::Event& event) {
  const cl_ulong nanoseconds = event.getProfilingInfo<CL_PROFILING_COMMAND_END>() -
                               event.getProfilingInfo<CL_PROFILING_COMMAND_START>();
  return static_cast<double>(nanoseconds) * 1e-6;
}

}  // namespace pipefit::opencl
