#pragma once

// What the words in a tally's status column mean.

#include <string_view>

namespace pipefit {

enum class PipeStatus { fit, held, unknown };

/// Any mention of a hold or a rejection keeps the pipe out, unless the cell plainly lifts or denies it.
PipeStatus parse_pipe_status(std::string_view cell);

}  // namespace pipefit
