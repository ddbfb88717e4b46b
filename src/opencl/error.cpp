#include "opencl/error.hpp"

#include <fmt/format.h>

#include <CL/opencl.hpp>

namespace pipefit::opencl {
namespace {

std::string_view meaning_of(cl_int code) {
  switch (code) {
    case CL_MEM_OBJECT_ALLOCATION_FAILURE:
    case CL_INVALID_BUFFER_SIZE:
      return "the OpenCL device is out of memory";
    case CL_OUT_OF_HOST_MEMORY:
      return "the OpenCL driver is out of memory";
    case CL_OUT_OF_RESOURCES:
    case CL_DEVICE_NOT_AVAILABLE:
    case CL_INVALID_COMMAND_QUEUE:
    case CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST:
      return "the OpenCL device was lost or ran out of resources";
    default:
      return "the OpenCL driver refused a call";
  }
}

}  // namespace

std::string cause_of(const std::exception& error) {
  if (const auto* call = dynamic_cast<const cl::Error*>(&error))
    return fmt::format("{} ({} gave {})", meaning_of(call->err()), call->what(), call->err());
  return error.what();
}

std::string explain(const std::exception& error) {
  if (dynamic_cast<const cl::Error*>(&error) != nullptr)
    return cause_of(error) + "; try another --device, or --engine cpu";
  if (const auto* own = dynamic_cast<const Error*>(&error)) return cause_of(error) + "; " + own->remedy;
  if (dynamic_cast<const std::bad_alloc*>(&error) != nullptr)
    return "out of memory; use fewer pipes or fewer --points";
  return error.what();
}

}  // namespace pipefit::opencl
