#pragma once

#include "job/command_table.hpp"
#include "job/job.hpp"

namespace pipefit {

/// Made welds, mends, cuts, revisions, readings and their papers. Both must outlive the commands.
void add_line_commands(CommandTable& table, Job& job);

}  // namespace pipefit
