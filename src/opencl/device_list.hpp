#pragma once

#include <CL/opencl.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace pipefit::opencl {

inline constexpr std::string_view no_device_advice =
    "install your GPU's OpenCL driver (such as nvidia-opencl-icd, intel-opencl-icd or mesa-opencl-icd), "
    "or pocl-opencl-icd to run on the CPU";

/// Every device of every driver, GPUs first. `--device N` counts in this list, from 0.
std::vector<cl::Device> list_devices();

/// The device at `index`, or the first. Throws Error if there are none, and NoSuchDevice if there
/// is none at `index`.
cl::Device choose_device(std::optional<std::size_t> index = std::nullopt);

bool is_gpu(const cl::Device& device);
std::string name_of(const cl::Device& device);
bool has_extension(const cl::Device& device, std::string_view extension);

}  // namespace pipefit::opencl
