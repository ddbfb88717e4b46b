#pragma once

// The .pipefit file. docs/formats.md describes it.

#include <filesystem>
#include <span>
#include <stop_token>

#include "io/output_file.hpp"
#include "project/project.hpp"

namespace pipefit {

/// The file that a project was read from or last saved to, as it was then.
struct Origin {
  std::filesystem::path path;  ///< With links followed; empty if there is none.
  std::string seal;
  std::optional<Project> project;
};

/// Another program saved the project after it was opened here.
struct Overtaken : InputError {
  using InputError::InputError;
};

bool is_project_path(const std::filesystem::path& path);

/// In the newest format, without committing. Returns the seal. Throws InputError for a plan that does not fit
/// the lot, which could not be reopened.
std::string write_project(OutputFile& file, const Project& project);

/// Any format. Throws InputError for a damaged, foreign, newer or busy file. It never writes.
Origin load_project(const std::filesystem::path& path, const std::stop_token& stop = {});

/// Commits written files, of which the projects hold `project` under `seal`, so that no save loses another.
///
/// If a file is the project's `origin` and has changed since, this throws Overtaken and commits nothing. Any
/// other project that stands in the way, and holds something that `project` does not, is first kept beside
/// it. Projects are committed first. Returns what to tell the user.
std::vector<std::string> commit_without_loss(std::span<OutputFile> files, const Project& project,
                                             const std::string& seal, const Origin& origin);

}  // namespace pipefit
