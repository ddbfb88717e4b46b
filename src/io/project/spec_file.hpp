#pragma once

// A specification: settings by their names, in TOML.

#include <filesystem>
#include <string>

#include "project/settings.hpp"

namespace pipefit {

/// The files that it names lie beside it. Throws InputError, naming the line.
Patch read_spec(const std::filesystem::path& path);

/// The limit, and the project's other settings where they are not the defaults. It names no file.
std::string spec_of(const Project& project);

}  // namespace pipefit
