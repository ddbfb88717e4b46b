#pragma once

// A format 1 project holds raw scans alone, and its marks rest on the profiles that this makes of them. It
// takes only arithmetic from clean/. Every threshold and every ground for refusal is its own, and must never
// change: one pipe more or fewer would shift the numbers by which the plan knows the others.

#include "clean/prepared_lot.hpp"

namespace pipefit::format_1 {

/// The profiles and reports of the pipes whose two scans can be used. Throws InputError and Cancelled.
PreparedLot clean(const Survey& survey, const ScanOptions& options, const std::stop_token& stop);

}  // namespace pipefit::format_1
