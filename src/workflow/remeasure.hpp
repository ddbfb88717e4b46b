#pragma once

#include <span>

#include <stop_token>

#include "workflow/edit.hpp"

namespace pipefit {

/// Puts fresh scans in place of a project's own, which are kept, and adds the pipes that are new. A scan that
/// the project has had before is skipped.
///
/// The lot keeps its point count, its pipes their indices, and its other ends their profiles. New pipes
/// become spares. The welds on the new scans are left pending. Throws InputError if a fresh scan is bad.
void read_new_scans(Edit& edit, std::span<const std::filesystem::path> scans, const ScanOptions& options,
                    const std::stop_token& stop);

/// Brings back the scan that the end had before its present one. Throws InputError.
void restore_scan(Edit& edit, End end);

/// Takes what the options' tally says, by the project's words for statuses, and cuts the stalks anew. Throws
/// InputError.
void read_new_tally(Edit& edit, const ScanOptions& options);

}  // namespace pipefit
