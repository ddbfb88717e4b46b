#pragma once

#include <filesystem>
#include <span>
#include <stop_token>
#include <string>

#include "clean/scan_options.hpp"

namespace pipefit {

/// Throws LimitError if the scan files hold too many bytes, pipes or samples of an end. It only skims them,
/// and so refuses in seconds what parsing would take a minute to reach. It may undercount, and it passes over
/// every other fault: the reader finds those.
void skim_for_limits(std::span<const std::filesystem::path> files, const ScanOptions& options,
                     const std::stop_token& stop);

// The messages, which the reader shares.
std::string too_many_pipes(std::string_view pipe);
std::string too_many_samples(std::string_view pipe, Side side);

}  // namespace pipefit
