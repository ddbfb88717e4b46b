#include "opencl/device_list.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "opencl/error.hpp"

namespace pipefit::opencl {

std::vector<cl::Device> list_devices() {
  cl_uint count = 0;
  if (clGetPlatformIDs(0, nullptr, &count) != CL_SUCCESS || count == 0) return {};  // No driver.
  std::vector<cl::Platform> platforms;
  cl::Platform::get(&platforms);
  std::vector<cl::Device> devices;
  for (const cl::Platform& platform : platforms) {
    // A driver whose hardware is absent must not hide the others.
    if (clGetDeviceIDs(platform(), CL_DEVICE_TYPE_ALL, 0, nullptr, &count) != CL_SUCCESS) continue;
    std::vector<cl::Device> found;
    platform.getDevices(CL_DEVICE_TYPE_ALL, &found);
    devices.insert(devices.end(), found.begin(), found.end());
  }
  std::stable_partition(devices.begin(), devices.end(), is_gpu);
  return devices;
}

cl::Device choose_device(std::optional<std::size_t> index) {
  const auto devices = list_devices();
  if (devices.empty()) throw Error("no OpenCL device was found", std::string(no_device_advice));
  if (index.value_or(0) >= devices.size())
    throw NoSuchDevice(fmt::format("there is no OpenCL device {}: 'pipefit devices' lists them", *index));
  return devices[index.value_or(0)];
}

bool is_gpu(const cl::Device& device) {
  return (device.getInfo<CL_DEVICE_TYPE>() & CL_DEVICE_TYPE_GPU) != 0;
}

std::string name_of(const cl::Device& device) {
  return device.getInfo<CL_DEVICE_NAME>();
}

bool has_extension(const cl::Device& device, std::string_view extension) {
  return (device.getInfo<CL_DEVICE_EXTENSIONS>() + ' ').find(fmt::format("{} ", extension)) !=
         std::string::npos;
}

}  // namespace pipefit::opencl
