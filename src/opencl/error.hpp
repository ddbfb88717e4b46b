#pragma once

#include <stdexcept>
#include <string>

namespace pipefit::opencl {

/// No device, or a program that does not build.
struct Error : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// A device number past the end of the list: the mistake is the caller's, not the machine's.
struct NoSuchDevice : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// A message for users. It explains a cl::Error, whose what() is only the name of the call, and an
/// exhausted heap; any other exception speaks for itself.
std::string explain(const std::exception& error);

}  // namespace pipefit::opencl
