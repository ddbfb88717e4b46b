#pragma once

// The .pipefit file. docs/formats.md describes it.

#include <filesystem>
#include <stop_token>

#include "io/output_file.hpp"
#include "project/project.hpp"

namespace pipefit {

/// The file that a project was read from or last saved to, as it was then.
struct Origin {
  std::filesystem::path path;  ///< With links followed; empty if there is none.
  std::string seal;
};

struct StoredProject {
  Project project;
  Origin origin;
};

/// Another program holds the file.
struct InUse : InputError {
  using InputError::InputError;
};

bool is_project_path(const std::filesystem::path& path);

/// In the newest format, without committing. Returns the seal. Throws InputError for a plan that does not fit
/// the lot, which could not be reopened.
std::string write_project(OutputFile& file, const Project& project);

/// Any format. Throws InUse, and InputError for a damaged, foreign or newer file. It never writes.
StoredProject load_project(const std::filesystem::path& path, const std::stop_token& stop = {});
/// The seal that the file claims, without checking it. Throws as load_project() does.
std::string read_seal(const std::filesystem::path& path);

}  // namespace pipefit
