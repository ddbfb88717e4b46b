#pragma once

#include <array>
#include <cstdint>
#include <string>

#include "core/names.hpp"

namespace pipefit {

/// When something happened in a job.
struct Stamp {
  std::uint32_t order = 0;  ///< Rises with everything that is recorded.
  std::string date;         ///< Such as "2026-03-14". Empty in a format 1 project.

  friend bool operator==(const Stamp&, const Stamp&) = default;
};

/// The local date, or that of SOURCE_DATE_EPOCH, by which scripts make their output repeatable.
std::string today();

/// A line of a job's history.
struct Event {
  enum class Kind { scans, tally, rejection, hold, restoration, swap, cut_back, cut_out, readings, revision };
  static constexpr std::array<std::string_view, 10> kind_names{
      "scans", "tally",    "rejection", "hold",     "restoration",
      "swap",  "cut-back", "cut-out",   "readings", "revision"};

  Stamp stamp;
  Kind kind = Kind::scans;
  std::string subject;  ///< A pipe, an end, a weld, a file or a revision.
  std::string detail;

  std::string_view kind_name() const { return name_in(kind_names, kind); }

  friend bool operator==(const Event&, const Event&) = default;
};

}  // namespace pipefit
