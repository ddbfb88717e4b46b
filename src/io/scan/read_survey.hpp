#pragma once

#include <span>
#include <stop_token>

#include "clean/scan_options.hpp"
#include "clean/survey.hpp"

namespace pipefit {

/// Reads scan files and folders of them, and the options' tally. A fault in one end stays in its Scan, so
/// that prepare_lot() can report all together; anything else wrong throws InputError. Files with the header
/// of one of the `earlier` layouts are read as those were.
Survey read_survey(std::span<const std::filesystem::path> inputs, const ScanOptions& options,
                   const std::stop_token& stop = {}, std::span<const FileLayout> earlier = {});

/// The inputs that are files, and the files in those that are folders, if they are of a kind that may hold
/// scans.
std::vector<std::filesystem::path> scan_files_of(std::span<const std::filesystem::path> inputs);

/// Whether the file would be read as scans if it lay in a folder of them.
bool holds_scans(const std::filesystem::path& file, const ScanOptions& options);

/// Whether `file` is `input` itself, or one of the files in that folder that hold scans.
bool is_read_from(const std::filesystem::path& input, const std::filesystem::path& file,
                  const ScanOptions& options);

/// The options for one of two tables, the `other` of which --sheet may be meant for.
ScanOptions sharing_sheet(ScanOptions options, std::span<const std::filesystem::path> other);

/// The first file in the folders among `inputs` that has a tally's header and no scans; empty if none has.
std::filesystem::path find_tally(std::span<const std::filesystem::path> inputs, const ScanOptions& options);

}  // namespace pipefit
