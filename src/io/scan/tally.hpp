#pragma once

#include "clean/scan_options.hpp"
#include "clean/survey.hpp"

namespace pipefit {

/// Takes what `options.tally`, which must be given, says of each pipe, and keeps its rows for pipes that are
/// yet to come. Says whether it came from the options' sheet. Throws InputError.
bool apply_tally(Survey& survey, const ScanOptions& options);

/// Rewrites the notes on pipes that lack a row of the tally or their scans.
void note_tally_gaps(Survey& survey);

}  // namespace pipefit
