#pragma once

#include <span>

#include "io/project/project_file.hpp"

namespace pipefit {

/// Commits written files, of which the projects hold `project` under `seal`, so that no save loses another.
///
/// If a file is the project's `origin` and has changed since, this throws InputError and commits nothing. Any
/// other project that stands in the way, and holds something that `project` does not, is first kept beside
/// it. Returns what to tell the user of that.
std::vector<std::string> commit_without_loss(std::span<OutputFile> files, const Project& project,
                                             const std::string& seal, const Origin& origin);

}  // namespace pipefit
