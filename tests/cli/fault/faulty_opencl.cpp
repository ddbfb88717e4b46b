// Preloaded into pipefit to make its OpenCL device pass for a GPU, and fail as PIPEFIT_TEST_FAULT says:
//   memory  buffers of a megabyte or more cannot be had
//   build   the matrix kernel does not build
//   lost    every launch fails once the matrix is well under way
//   old     the device is of OpenCL 1.1
//   blind   it has no images
//   narrow  no kernel allows more than 16 work-items in a group
// or give wrong answers with no error, from a kernel whose text is altered:
//   wrong   the matrix's last rows are a little too large
//   turned  every step is 0, and every hi-lo right
//   lists   the partner lists pass over one end in eight
//   totals  each band's last pair is not summed
//   lure    one pair, which the sampled cells and lists miss, seems to fit perfectly

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <dlfcn.h>

#include <array>
#include <atomic>
#include <cstdlib>
#include <string>
#include <string_view>

namespace {

bool fault_is(std::string_view name) {
  const char* fault = std::getenv("PIPEFIT_TEST_FAULT");
  return fault != nullptr && fault == name;
}

template <typename Function>
Function* real(const char* name) {
  return reinterpret_cast<Function*>(dlsym(RTLD_NEXT, name));
}

struct Alteration {
  std::string_view fault, right, wrong;
};

constexpr std::array<Alteration, 5> alterations{{
    {"wrong", "band_hilo[at] = (hilo)", "band_hilo[at] = (hilo) * ((row) > ends / 2 ? 1.001f : 1)"},
    {"turned", "(ushort)(step);", "0;"},
    {"lists", "other / 2 != end / 2", "other / 2 != end / 2 && other % 8 != 3"},
    {"totals", "at < count; at += tallies", "at + 1 < count; at += tallies"},
    {"lure", "band_hilo[at] = (hilo)", "band_hilo[at] = (row) == 21 && (column) == 700 ? 0 : (hilo)"},
}};

std::atomic<int> matrix_launches = 0;

}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)

cl_int clGetDeviceInfo(cl_device_id device, cl_device_info name, size_t size, void* value, size_t* written) {
  const cl_int status = real<decltype(clGetDeviceInfo)>(__func__)(device, name, size, value, written);
  if (name == CL_DEVICE_TYPE && value != nullptr) *static_cast<cl_device_type*>(value) = CL_DEVICE_TYPE_GPU;
  if (name == CL_DEVICE_VERSION && value != nullptr && fault_is("old"))
    std::string_view("OpenCL 1.1").copy(static_cast<char*>(value), size);
  if (name == CL_DEVICE_IMAGE_SUPPORT && value != nullptr && fault_is("blind"))
    *static_cast<cl_bool*>(value) = CL_FALSE;
  return status;
}

cl_int clGetKernelWorkGroupInfo(cl_kernel kernel, cl_device_id device, cl_kernel_work_group_info name,
                                size_t size, void* value, size_t* written) {
  const cl_int status =
      real<decltype(clGetKernelWorkGroupInfo)>(__func__)(kernel, device, name, size, value, written);
  if (name == CL_KERNEL_WORK_GROUP_SIZE && value != nullptr && fault_is("narrow"))
    *static_cast<size_t*>(value) = 16;
  return status;
}

cl_mem clCreateBuffer(cl_context context, cl_mem_flags flags, size_t size, void* host, cl_int* status) {
  if (!fault_is("memory") || size < 1 << 20)
    return real<decltype(clCreateBuffer)>(__func__)(context, flags, size, host, status);
  *status = CL_MEM_OBJECT_ALLOCATION_FAILURE;
  return nullptr;
}

cl_program clCreateProgramWithSource(cl_context context, cl_uint /*count*/, const char** texts,
                                     const size_t* sizes, cl_int* status) {
  std::string source(texts[0], sizes[0]);
  for (const auto& [fault, right, wrong] : alterations)
    if (const std::size_t at = source.find(right); fault_is(fault) && at != std::string::npos)
      source.replace(at, right.size(), wrong);
  const char* text = source.c_str();
  return real<decltype(clCreateProgramWithSource)>(__func__)(context, 1, &text, nullptr, status);
}

cl_int clBuildProgram(cl_program program, cl_uint count, const cl_device_id* devices, const char* options,
                      void (*notify)(cl_program, void*), void* user) {
  if (fault_is("build") && std::string_view(options).find("-DPOINTS") != std::string_view::npos)
    options = "";  // It cannot build without its sizes.
  return real<decltype(clBuildProgram)>(__func__)(program, count, devices, options, notify, user);
}

cl_int clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                              const size_t* offset, const size_t* global, const size_t* local, cl_uint waits,
                              const cl_event* wait_for, cl_event* event) {
  std::array<char, 64> name{};
  clGetKernelInfo(kernel, CL_KERNEL_FUNCTION_NAME, name.size(), name.data(), nullptr);
  if (std::string_view(name.data()) == "match") ++matrix_launches;
  if (fault_is("narrow") && *local > 16) return CL_INVALID_WORK_GROUP_SIZE;
  if (fault_is("lost") && matrix_launches > 2) return CL_OUT_OF_RESOURCES;
  return real<decltype(clEnqueueNDRangeKernel)>(__func__)(queue, kernel, dimensions, offset, global, local,
                                                          waits, wait_for, event);
}

// NOLINTEND(readability-inconsistent-declaration-parameter-name)
