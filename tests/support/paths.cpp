#include "support/paths.hpp"

namespace pipefit::testing {

std::string source_path(const std::string& relative) {
  return PIPEFIT_SOURCE_DIR "/" + relative;
}

std::string binary_folder() {
  return PIPEFIT_BINARY_DIR;
}

std::string fault_library() {
  return PIPEFIT_BINARY_DIR "/libfaulty_opencl.so";
}

}  // namespace pipefit::testing
