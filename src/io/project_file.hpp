#pragma once

// The .pipefit file. docs/formats.md describes it.

#include <filesystem>
#include <stop_token>

#include "io/output_file.hpp"
#include "io/project.hpp"

namespace pipefit {

bool is_project_path(const std::filesystem::path& path);
/// Throws InputError for a plan that does not fit the lot, which could not be reopened.
void write_project(OutputFile& file, const Project& project);

/// Writes and commits.
void save_project(OutputFile file, const Project& project);
/// Throws InputError for a damaged, foreign or newer file, and never changes it.
Project load_project(const std::filesystem::path& path, const std::stop_token& stop = {});

}  // namespace pipefit
