#pragma once

// What can be told of an end's values only when all are read. A fault spoils the scan.

#include "io/scan/scan_rows.hpp"

namespace pipefit {

/// Of the columns r0 to r360, the last is the first again if it repeats it in every row.
void drop_closing_radii(std::span<ScanRows::Entry> entries, const std::string& file,
                        std::vector<std::string>& notes);

/// Turns a cloud into the scan's points. Throws LimitError if they are then too many.
void finish_points(ScanRows::Entry& entry, bool has_outside, const ScanOptions& options,
                   CloudSummary& summary);

/// Turns deviations into radii, and a radius of 0 into a dropout.
void finish_radii(Scan& scan, const ScanOptions& options, FileScans& file);

/// What was assumed of the 3-D ends, in notes, and where that may be wrong, in warnings.
void note_clouds(const CloudSummary& summary, const ScanOptions& options, Survey& survey);

}  // namespace pipefit
