#pragma once

#include <filesystem>
#include <span>

#include "core/generate.hpp"
#include "io/project.hpp"

namespace pipefit {

struct Opened {
  Project project;
  std::filesystem::path project_path;  ///< Empty unless one of the inputs was a project.
  std::string remeasured;  ///< What new scans or a tally changed in that project; empty if nothing.
  std::string ignored;     ///< Says which option had no effect on that project; empty if none.
  std::vector<std::filesystem::path> sources;  ///< The scan files, folders and tally that were read.
};

/// Scan files and folders, and at most one project, whose ends they then replace. A project keeps the way
/// that it was cleaned, so `options` must not ask for another. Throws InputError and Cancelled.
Opened open_inputs(std::span<const std::filesystem::path> inputs, const ScanOptions& options,
                   const std::stop_token& stop = {});

/// The project with new scans in place of its own, and lengths from the options' tally if there is one.
Opened update_scans(Project project, std::span<const std::filesystem::path> scans, const ScanOptions& options,
                    const std::stop_token& stop = {});

/// The inputs, and the options' tally if there is one.
std::vector<std::filesystem::path> sources_of(std::span<const std::filesystem::path> inputs,
                                              const ScanOptions& options);

/// Throws InputError if writing `output` would destroy a file that reading `sources` takes in. A project may
/// be written over itself.
void refuse_to_replace(std::span<const std::filesystem::path> sources, const std::filesystem::path& output,
                       const ScanOptions& options);

Project generate_project(const LotRecipe& recipe);

}  // namespace pipefit
