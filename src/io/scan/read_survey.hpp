#pragma once

#include <span>
#include <stop_token>

#include "clean/scan_options.hpp"
#include "clean/survey.hpp"

namespace pipefit {

/// Reads scan files and folders of them, and the options' tally. A fault in one end stays in its Scan, so
/// that prepare_lot() can report all together; anything else wrong throws InputError.
Survey read_survey(std::span<const std::filesystem::path> inputs, const ScanOptions& options,
                   const std::stop_token& stop = {});

/// Whether `file` is `input` itself, or one of the files in that folder that hold scans.
bool is_read_from(const std::filesystem::path& input, const std::filesystem::path& file,
                  const ScanOptions& options);

/// Takes what `options.tally`, which must be given, says of each pipe, and keeps its rows for pipes that are
/// yet to come. Throws InputError.
void apply_tally(Survey& survey, const ScanOptions& options);

bool is_tally(const std::filesystem::path& file, const std::string& encoding);
/// The first file in the folders among `inputs` that has a tally's header and no scans; empty if none has.
std::filesystem::path find_tally(std::span<const std::filesystem::path> inputs, const ScanOptions& options);

/// Rewrites the notes on pipes that lack a row of the tally or their scans.
void note_tally_gaps(Survey& survey);

}  // namespace pipefit
