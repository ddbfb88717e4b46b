#include "core/stamp.hpp"

#include <fmt/chrono.h>

#include <cstdlib>
#include <ctime>

namespace pipefit {

std::string today() {
  const char* fixed = std::getenv("SOURCE_DATE_EPOCH");
  return fmt::format("{:%F}", fixed != nullptr ? fmt::gmtime(std::time_t{std::strtoll(fixed, nullptr, 10)})
                                               : fmt::localtime(std::time(nullptr)));
}

}  // namespace pipefit
