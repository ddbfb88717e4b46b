#include "opencl/device_list.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "opencl/error.hpp"
#include "platform/process.hpp"

namespace pipefit::opencl {
namespace {

std::vector<cl::Platform> list_platforms() {
  cl_uint count = 0;
  if (!platform::has_opencl_library() || clGetPlatformIDs(0, nullptr, &count) != CL_SUCCESS || count == 0)
    return {};
  std::vector<cl::Platform> platforms;
  cl::Platform::get(&platforms);
  return platforms;
}

std::vector<cl::Device> all_devices() {
  std::vector<cl::Device> devices;
  for (const cl::Platform& platform : list_platforms()) {
    // A driver whose hardware is absent must not hide the others.
    if (cl_uint count = 0; clGetDeviceIDs(platform(), CL_DEVICE_TYPE_ALL, 0, nullptr, &count) != CL_SUCCESS)
      continue;
    std::vector<cl::Device> found;
    platform.getDevices(CL_DEVICE_TYPE_ALL, &found);
    devices.insert(devices.end(), found.begin(), found.end());
  }
  return devices;
}

/// Empty if the device can run the kernels.
std::string_view shortcoming_of(const cl::Device& device) {
  const std::string version = device.getInfo<CL_DEVICE_VERSION>();
  if (version.starts_with("OpenCL 1.0") || version.starts_with("OpenCL 1.1"))
    return "its OpenCL is older than 1.2";
  if (device.getInfo<CL_DEVICE_AVAILABLE>() == CL_FALSE) return "it is not available";
  return device.getInfo<CL_DEVICE_COMPILER_AVAILABLE>() == CL_FALSE ? "it has no compiler" : "";
}

bool is_pocl(const cl::Platform& driver) {
  return driver.getInfo<CL_PLATFORM_NAME>() == "Portable Computing Language";
}

}  // namespace

std::vector<cl::Device> list_devices() {
  std::vector<cl::Device> devices = all_devices();
  std::erase_if(devices, [](const cl::Device& device) { return !shortcoming_of(device).empty(); });
  std::ranges::stable_sort(devices, {}, [](const cl::Device& device) {
    return !is_gpu(device) ? 2 : is_integrated(device) ? 1 : 0;
  });
  return devices;
}

std::vector<std::string> passed_over_devices() {
  std::vector<std::string> lines;
  for (const cl::Device& device : all_devices())
    if (const std::string_view why = shortcoming_of(device); !why.empty())
      lines.push_back(fmt::format("{} was passed over: {}", name_of(device), why));
  return lines;
}

std::string no_device_advice() {
  std::string advice = std::ranges::any_of(list_platforms(), is_pocl) ? platform::pocl_advice() : "";
  if (!advice.empty()) return advice;
  for (const std::string& line : passed_over_devices()) advice += line + "; ";
  return advice + platform::opencl_driver_advice();
}

cl::Device choose_device(std::optional<std::size_t> index) {
  const auto devices = list_devices();
  if (devices.empty()) throw Error("no OpenCL device was found", no_device_advice());
  if (index.value_or(0) >= devices.size())
    throw NoSuchDevice(fmt::format("there is no OpenCL device {}: 'pipefit devices' lists them", *index));
  return devices[index.value_or(0)];
}

bool is_gpu(const cl::Device& device) {
  return (device.getInfo<CL_DEVICE_TYPE>() & CL_DEVICE_TYPE_GPU) != 0;
}

bool is_integrated(const cl::Device& device) {
  return is_gpu(device) && device.getInfo<CL_DEVICE_HOST_UNIFIED_MEMORY>() != CL_FALSE;
}

unsigned nvidia_generation(const cl::Device& device) {
  constexpr cl_device_info compute_capability_major = 0x4000;
  cl_uint major = 0;
  if (has_extension(device, "cl_nv_device_attribute_query")) device.getInfo(compute_capability_major, &major);
  return major;
}

std::string name_of(const cl::Device& device) {
  return device.getInfo<CL_DEVICE_NAME>();
}

bool has_extension(const cl::Device& device, std::string_view extension) {
  return (device.getInfo<CL_DEVICE_EXTENSIONS>() + ' ').find(fmt::format("{} ", extension)) !=
         std::string::npos;
}

}  // namespace pipefit::opencl
