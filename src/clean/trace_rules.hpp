#pragma once

// What a new scan must meet. These rules may grow stricter, so nothing that opens a project applies them.

#include "clean/trace.hpp"

namespace pipefit {

/// The scan's trace, with interleaved passes merged. Throws InputError if it has too few samples or leaves
/// too wide a gap.
Trace accepted_trace(const Scan& scan, bool movable_pole);

}  // namespace pipefit
