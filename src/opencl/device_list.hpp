#pragma once

#include <CL/opencl.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace pipefit::opencl {

/// Every device that can run the kernels: separate GPUs first, then integrated ones, then processors.
/// `--device N` counts in this list, from 0.
std::vector<cl::Device> list_devices();
/// A sentence on each of the others.
std::vector<std::string> passed_over_devices();
/// For when the list is empty: the cause, if one is seen, and the remedy.
std::string no_device_advice();

/// The device at `index`, or the first. Throws Error if there are none, and NoSuchDevice if there
/// is none at `index`.
cl::Device choose_device(std::optional<std::size_t> index = std::nullopt);

bool is_gpu(const cl::Device& device);
/// A GPU that uses the host's memory.
bool is_integrated(const cl::Device& device);
/// The major number of an NVIDIA device's compute capability, and 0 for any other device.
unsigned nvidia_generation(const cl::Device& device);
std::string name_of(const cl::Device& device);
bool has_extension(const cl::Device& device, std::string_view extension);

}  // namespace pipefit::opencl
