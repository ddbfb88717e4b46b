#pragma once

// What has happened on the line. Each function needs a plan, throws InputError, and gives what the user must
// be told.

#include <span>
#include <string>
#include <vector>

#include "workflow/change.hpp"

namespace pipefit {

/// The note is empty unless welds are taken back.
std::string set_made(Project& project, const std::vector<bool>& made);

/// Ends that were `rescanned` along with the news of the cut keep their scans.
std::string cut_back(Project& project, const CutBack& cut, std::span<const End> rescanned);
std::string cut_out(Project& project, std::uint32_t weld, std::span<const End> rescanned);

std::string issue_revision(Project& project, const std::string& name);

std::vector<std::string> record_readings(Project& project, const Record& record);

}  // namespace pipefit
