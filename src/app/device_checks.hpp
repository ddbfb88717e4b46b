#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace pipefit {

struct DeviceCheck {
  enum class Result { passed, failed, skipped };

  std::string name;
  Result result = Result::passed;
  std::string detail;
};

/// The matrix, sharing and lift self-tests of the device with this number. A failure of one does not stop the
/// next.
std::vector<DeviceCheck> check_device(std::size_t index);

}  // namespace pipefit
