#pragma once

#include <string>

namespace pipefit::testing {

/// A path in the source tree, given from its root.
std::string source_path(const std::string& relative);
/// The folder of the program under test.
std::string binary_folder();
/// Built from tests/cli/fault/faulty_opencl.cpp.
std::string fault_library();

}  // namespace pipefit::testing
