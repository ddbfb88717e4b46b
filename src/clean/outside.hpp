#pragma once

#include <span>
#include <string>

#include "clean/trace.hpp"

namespace pipefit {

/// One turn of a scan's outside radii or walls, by their angles about the bore's centre. The outside is never
/// centred on its own, which would erase the wall's eccentricity. `centre` is in the scanner's frame, and 0
/// for a scan that is used as measured. Throws InputError as accepted_trace() does.
Trace outside_trace(const Scan& scan, Point centre, double bore_radius, bool removes_spikes);

}  // namespace pipefit
