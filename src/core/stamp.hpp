#pragma once

#include <cstdint>
#include <string>

namespace pipefit {

/// When something happened in a job.
struct Stamp {
  std::uint32_t order = 0;  ///< Rises with everything that is recorded.
  std::string date;         ///< Such as "2026-03-14". Empty in a format 1 project.

  friend bool operator==(const Stamp&, const Stamp&) = default;
};

/// The local date, or that of SOURCE_DATE_EPOCH, by which scripts make their output repeatable.
std::string today();

}  // namespace pipefit
