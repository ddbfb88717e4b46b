#pragma once

#include <filesystem>
#include <span>
#include <stop_token>

#include "core/generate.hpp"
#include "io/project/project_file.hpp"
#include "io/scan/preview.hpp"
#include "workflow/edit.hpp"

namespace pipefit {

struct Opened : Edit {
  Origin origin;                               ///< Empty unless one of the inputs was a project.
  std::filesystem::path project_path;          ///< As it was given.
  std::vector<std::filesystem::path> sources;  ///< The scan files, folders and tally that were read.
  std::filesystem::path found_tally;           ///< In one of the folders, while none was given.

  std::string_view unheeded;  ///< A setting that would move the marks, and was given with no scans to act on.

  Edit& edit() { return *this; }
};

/// Scan files and folders, and at most one project, whose ends they then replace. A project keeps the way
/// that it was cleaned, so `options` must not ask for another. Throws InputError and Cancelled.
Opened open_inputs(std::span<const std::filesystem::path> inputs, const ScanOptions& options,
                   const std::stop_token& stop = {});

/// Reads new scans, if there are any, and then the options' tally, if there is one.
void add_inputs(Opened& opened, const std::vector<std::filesystem::path>& scans, const ScanOptions& options,
                const std::stop_token& stop = {});

/// Throws InputError if the options would clean scans otherwise than the project has.
void refuse_other_cleaning(const Project& project, const ScanOptions& wanted);

/// By its header. A folder, and a file that is nothing else, are taken for scans.
TableKind kind_of_input(const std::filesystem::path& input, const ScanOptions& options);

/// The project that was last written in one of these folders; empty if they have none.
std::filesystem::path find_project(std::span<const std::filesystem::path> inputs);

/// Empty unless it is a regular file.
std::string checksum_of(const std::filesystem::path& path);

/// The inputs, and the options' tally if there is one.
std::vector<std::filesystem::path> sources_of(std::span<const std::filesystem::path> inputs,
                                              const ScanOptions& options);

/// Throws InputError if writing `output` would destroy a file that reading `sources` takes in. A project may
/// be written over itself.
void refuse_to_replace(std::span<const std::filesystem::path> sources, const std::filesystem::path& output,
                       const ScanOptions& options);

/// The same for the files that a project was made from, wherever they lie now and whatever they are called.
void refuse_to_replace(const Project& project, const std::filesystem::path& output);

/// That of the first file among the inputs that is not understood, or else of the first file; nothing if they
/// have no files of scans.
std::optional<ScanPreview> preview_inputs(std::span<const std::filesystem::path> inputs,
                                          const ScanOptions& options, const std::stop_token& stop = {});

Project generate_project(const LotRecipe& recipe);

}  // namespace pipefit
