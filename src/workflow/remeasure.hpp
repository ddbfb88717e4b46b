#pragma once

#include <span>

#include "project/project.hpp"

namespace pipefit {

/// Puts fresh scans in place of a project's own, adds the pipes that are new, and says so in a sentence.
///
/// The lot keeps its point count, its pipes their indices, and its other ends their profiles. No weld of the
/// plan keeps a figure from an old scan: one that is made, set by hand or under seam_within is measured again
/// at its rotation, any other takes its best rotation and is marked as changed if that moves its mark. New
/// pipes become spares, and the bound falls to 0 until the next plan. Throws InputError if a fresh scan is
/// bad.
std::string read_new_scans(Project& project, std::span<const std::filesystem::path> scans,
                           const ScanOptions& options, const std::stop_token& stop);

/// Takes lengths, seams and rack places from the options' tally, and cuts the stalks anew. Throws InputError.
void read_new_tally(Project& project, const ScanOptions& options);

}  // namespace pipefit
