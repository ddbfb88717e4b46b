#pragma once

#include "report/report.hpp"

namespace pipefit {

/// A tip of the string that no end item is planned for. It will be welded to something, and a sort is free to
/// leave the lot's worst ends there.
struct FreeEnd {
  End end;
  float hilo_mm = 0;  ///< Against a round bore of the lot's median diameter.
};

/// The first and then the last, but for one that awaits a scan.
std::vector<FreeEnd> free_ends(const Report& report);

/// Empty if there are none.
std::string free_ends_verdict(const Report& report);

}  // namespace pipefit
