#pragma once

#include <stdexcept>
#include <string>

namespace pipefit::opencl {

/// No device, a lot too large for it, or a program that does not build.
struct Error : std::runtime_error {
  Error(const std::string& cause, std::string advice) : runtime_error(cause), remedy(std::move(advice)) {}
  std::string remedy;
};

/// A device number past the end of the list: the mistake is the caller's, not the machine's.
struct NoSuchDevice : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// What went wrong, for users. The what() of a cl::Error is only the name of the call.
std::string cause_of(const std::exception& error);
/// The cause of any exception, with a remedy where its own text has none.
std::string explain(const std::exception& error);

}  // namespace pipefit::opencl
