#pragma once

#include "job/command_table.hpp"
#include "job/job.hpp"

namespace pipefit {

/// `job` must outlive the table.
void add_job_commands(CommandTable& table, Job& job);

}  // namespace pipefit
