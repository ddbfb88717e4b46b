#pragma once

#include <span>

#include "workflow/change.hpp"

namespace pipefit {

/// Puts fresh scans in place of a project's own, which are kept, and adds the pipes that are new. A scan that
/// the project has had before is skipped.
///
/// The lot keeps its point count, its pipes their indices, and its other ends their profiles. No weld of the
/// plan keeps a figure from an old scan: one that is made, set by hand or under seam_within is measured again
/// at its rotation, and any other takes its best. New pipes become spares, and the bound falls to 0 until the
/// next plan. Throws InputError if a fresh scan is bad.
void read_new_scans(Applied& so_far, std::span<const std::filesystem::path> scans, const ScanOptions& options,
                    const std::stop_token& stop);

/// Takes what the options' tally says, and cuts the stalks anew. Throws InputError.
void read_new_tally(Applied& so_far, const ScanOptions& options);

/// For when pipes have other lengths, and stay in their stalks.
void follow_lengths(Plan& plan, const Lot& lot);

}  // namespace pipefit
