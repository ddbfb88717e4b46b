#pragma once

// Where a job's files go, unless the user says otherwise.

#include "job/job_state.hpp"

namespace pipefit {

/// That of the project, or else of the scans; empty for a generated lot.
std::filesystem::path folder_of(const JobState& job);
/// The job's name and then these words, without what some systems forbid in a file's name.
std::string named_for(const JobState& job, const std::string& words);
/// For a revision whose sheet is saved in this folder: the project's own file, or else a new one there.
std::filesystem::path project_path_for_issue(const JobState& job, const std::filesystem::path& folder);

/// In the user's cache. Each has a name of its own, or a viewer that is open would show another job's in its
/// place.
std::filesystem::path path_for_a_paper_to_open();

}  // namespace pipefit
